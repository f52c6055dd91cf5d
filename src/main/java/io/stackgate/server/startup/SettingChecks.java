package io.stackgate.server.startup;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.stereotype.Component;

/** Checks the settings before any bean is made. The scheduler would stumble over a bad interval first, and quote it in a stack trace. */
@Component
class SettingChecks implements BeanFactoryPostProcessor {
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        Map<Class<?>, String> records =
                prefixes(Arrays.stream(beans.getBeanNamesForAnnotation(ConfigurationProperties.class))
                        .map(name -> requireNonNull(beans.getType(name))));
        ConfigurableEnvironment environment = beans.getBean(ConfigurableEnvironment.class);
        UnknownSettings.check(records, environment.getPropertySources());
        SettingTimes.check(records, Binder.get(environment));
        Binder.get(environment)
                .bindOrCreate(NetworkSettings.PREFIX, NetworkSettings.class)
                .install();
    }

    /** The records that our own settings are bound to, each with its prefix. */
    static Map<Class<?>, String> prefixes(Stream<Class<?>> bound) {
        Map<Class<?>, String> records = new LinkedHashMap<>();
        bound.forEach(type -> {
            ConfigurationProperties properties = type.getAnnotation(ConfigurationProperties.class);
            if (properties != null && properties.value().startsWith(UnknownSettings.PREFIX)) {
                records.put(type, properties.value());
            }
        });
        return records;
    }
}
