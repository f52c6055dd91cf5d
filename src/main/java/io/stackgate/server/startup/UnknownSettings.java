package io.stackgate.server.startup;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.project.settings.BadSetting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.PropertySourcesPropertyResolver;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Refuses a misspelt setting. Spring would pass over it, and with it a restriction. Its own check
 * cannot be used: several records share the prefix, it skips environment variables, and it prints values.
 */
final class UnknownSettings {
    static final String PREFIX = "stackgate";
    private static final Logger LOG = LoggerFactory.getLogger(UnknownSettings.class);

    private static final Pattern WORD = Pattern.compile("(?<=\\[)[^]]+(?=])|[^.\\[\\]]+");

    /** Kubernetes sets these for each Service of the namespace, also for one called stackgate-metrics. */
    private static final Pattern SERVICE_LINK = Pattern.compile(".*_(SERVICE_HOST|PORT(_\\w+)?)");

    /** A word of a setting's name, with or without its brackets. */
    private record Key(ConfigurationPropertyName parent, String word) {}

    private UnknownSettings() {}

    static void check(Map<Class<?>, String> records, MutablePropertySources sources) {
        SettingNames names = new SettingNames(records);
        Set<String> keys = new HashSet<>();
        List<String> variables = new ArrayList<>();
        Map<Key, ConfigurationPropertyName> spellings = new HashMap<>();
        for (PropertySource<?> source : sources) {
            if (source instanceof SystemEnvironmentPropertySource environment) {
                variables.addAll(List.of(environment.getPropertyNames()));
            } else if (source instanceof EnumerablePropertySource<?> listed) {
                for (String name : listed.getPropertyNames()) {
                    List<String> words = ours(
                            WORD.matcher(name).results().map(MatchResult::group).toList());
                    keys.addAll(words);
                    if (!words.isEmpty()) {
                        names.check(words).ifPresent(UnknownSettings::refuse);
                        requireFilled(name, sources);
                        requireOneSpelling(ConfigurationPropertyName.adapt(name, '.'), spellings);
                    }
                }
            }
        }
        variables.forEach(variable -> checkVariable(names, variable, keys));
    }

    /** Spring would take the placeholder itself for the value, and so for a token that anyone can guess. */
    private static void requireFilled(String name, MutablePropertySources sources) {
        PropertySourcesPropertyResolver resolver = new PropertySourcesPropertyResolver(sources);
        resolver.setIgnoreUnresolvableNestedPlaceholders(true);
        String value = resolver.getProperty(name, "");
        if (value.matches("\\$\\{[\\w.-]+}")) {
            throw new BadSetting(name, "Nothing fills its placeholder " + value + ". Set that variable.");
        }
    }

    /** Spring takes [Terraform] and .Terraform for one key of a map, but binds what is below only one of them. */
    private static void requireOneSpelling(ConfigurationPropertyName name, Map<Key, ConfigurationPropertyName> seen) {
        for (int size = 1; size < name.getNumberOfElements(); size++) {
            ConfigurationPropertyName spelt = name.chop(size);
            Key key = new Key(name.chop(size - 1), spelt.getLastElement(ConfigurationPropertyName.Form.ORIGINAL));
            if (!seen.computeIfAbsent(key, unused -> spelt).equals(spelt)) {
                throw new BadSetting(
                        key.parent.toString(),
                        "A key is written both as [%1$s] and as .%1$s, and the settings below one of them would be lost. Write it the same way everywhere."
                                .formatted(cut(key.word)));
            }
        }
    }

    /** One that does not even start like a setting may be someone else's, such as a CI job's STACKGATE_TOKEN. */
    private static void checkVariable(SettingNames names, String variable, Set<String> keys) {
        List<String> words = ours(List.of(variable.toLowerCase(Locale.ROOT).split("[_.]+", -1)));
        if (!words.isEmpty()) {
            names.checkVariable(words, keys).ifPresent(unknown -> {
                if (!unknown.known().isEmpty()
                        && !SERVICE_LINK.matcher(variable).matches()) {
                    throw new BadSetting(variable, advice(unknown));
                }
                LOG.warn("The variable {} is passed over. {}", variable, advice(unknown));
            });
        }
    }

    private static List<String> ours(List<String> words) {
        return !words.isEmpty() && words.get(0).equalsIgnoreCase(PREFIX) ? words.subList(1, words.size()) : List.of();
    }

    private static void refuse(SettingNames.Unknown unknown) {
        throw new BadSetting(parent(unknown) + "." + shown(unknown), advice(unknown));
    }

    private static String advice(SettingNames.Unknown unknown) {
        return parent(unknown) + " has no setting '" + shown(unknown) + "'. "
                + (unknown.choices().isEmpty()
                        ? "It takes a value, or a list of them."
                        : Wording.choices(shown(unknown), unknown.choices()));
    }

    private static String parent(SettingNames.Unknown unknown) {
        return PREFIX
                + unknown.known().stream()
                        .map(word -> word.matches("\\d+") ? "[" + word + "]" : "." + cut(word))
                        .collect(joining());
    }

    private static String shown(SettingNames.Unknown unknown) {
        return cut(unknown.word());
    }

    /** With "token:abc" for "token: abc", the secret has become part of the name. */
    private static String cut(String word) {
        return word.replaceFirst("(?s)([^\\w-]).+", "$1...");
    }
}
