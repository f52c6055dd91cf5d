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
 * Refuses a timeout, interval or lifetime that is no time above zero, whichever record it belongs to. It does so before any
 * bean is made, since the scheduler would stumble over an interval first, and quote it in a stack trace.
 */
@Component
final class SettingTimes implements BeanFactoryPostProcessor {
    /** For these, zero means "at once". */
    private static final Pattern MAY_BE_ZERO = Pattern.compile(".*\\.(max-age|retry-delays\\[\\d+])");

    private static final BindHandler ABOVE_ZERO = new BindHandler() {
        @Override
        public Object onSuccess(ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object value) {
            if (value instanceof Duration time
                    && (time.isNegative() || time.isZero())
                    && !MAY_BE_ZERO.matcher(name.toString()).matches()) {
                throw new BadSetting(name.toString(), "Give a time above zero, such as 30s or 5m.");
            }
            return value;
        }
    };

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        check(UnknownSettings.records(beans), Binder.get(beans.getBean(Environment.class)));
    }

    static void check(List<Class<?>> records, Binder binder) {
        records.forEach(record -> binder.bind(UnknownSettings.prefixOf(record), Bindable.of(record), ABOVE_ZERO));
    }
}
