package io.stackgate.startup;

import io.stackgate.project.BadSetting;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Refuses a timeout, interval or lifetime that cannot be meant, whichever record it belongs to. It does so before any bean
 * is made, since the scheduler would stumble over an interval first, and quote it in a stack trace.
 */
@Component
final class SettingTimes implements BeanFactoryPostProcessor {
    /** For these, zero means "at once". */
    private static final Pattern MAY_BE_ZERO = Pattern.compile(".*\\.(max-age|retry-delays.*)");

    /** Spring would take a number without a unit for milliseconds. A list may come as one text, with commas. */
    private static final Pattern WITHOUT_UNIT = Pattern.compile("(^|,)\\s*\\+?0*[1-9]\\d*\\s*(,|$)");

    private static final BindHandler CHECK = new BindHandler() {
        @Override
        public Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object value) {
            for (Object one : value instanceof List<?> list ? list : List.of(value)) {
                if (one instanceof Duration time) {
                    check(
                            name.toString(),
                            time,
                            context.getBinder()
                                    .bind(name, Bindable.of(String.class))
                                    .orElse(""));
                }
            }
            return value;
        }
    };

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        check(UnknownSettings.records(beans), Binder.get(beans.getBean(Environment.class)));
    }

    static void check(List<Class<?>> records, Binder binder) {
        records.forEach(record -> binder.bind(UnknownSettings.prefixOf(record), Bindable.of(record), CHECK));
    }

    private static void check(String setting, Duration time, String written) {
        if (WITHOUT_UNIT.matcher(written).find()) {
            throw new BadSetting(setting, "Give the time with its unit, such as 30s or 5m.");
        }
        if (time.isNegative() || (time.isZero() && !MAY_BE_ZERO.matcher(setting).matches())) {
            throw new BadSetting(setting, "Give a time above zero, such as 30s or 5m.");
        }
    }
}
