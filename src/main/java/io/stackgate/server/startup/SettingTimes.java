package io.stackgate.server.startup;

import io.stackgate.project.settings.BadSetting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;

/** Refuses a timeout, interval or lifetime that cannot be meant, whichever record it belongs to. */
final class SettingTimes {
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

    private SettingTimes() {}

    static void check(Map<Class<?>, String> records, Binder binder) {
        records.forEach((record, prefix) -> binder.bind(prefix, Bindable.of(record), CHECK));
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
