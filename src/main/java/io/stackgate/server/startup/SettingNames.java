package io.stackgate.server.startup;

import static java.util.stream.Collectors.toSet;

import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.springframework.core.ResolvableType;

/** The names of all settings, as the records that they are bound to spell them. */
final class SettingNames {
    /** Each name's first words, and what can stand below them. */
    private final Map<String, ResolvableType> roots = new TreeMap<>();

    /**
     * Where a name stops being that of a setting.
     *
     * @param known the part of it that is right
     */
    record Unknown(List<String> known, String word, Set<String> choices) {}

    /** @param records each with the prefix that it is bound to */
    SettingNames(Map<Class<?>, String> records) {
        records.forEach((type, prefix) -> {
            String below = prefix.replaceFirst("^\\w+\\.?", "");
            roots.putAll(below.isEmpty() ? fields(type) : Map.of(below, ResolvableType.forClass(type)));
        });
        // These check themselves.
        roots.put("issuers", ResolvableType.forClass(Object.class));
    }

    /** @param words what follows {@code stackgate}, with each list index as a word of its own */
    Optional<Unknown> check(List<String> words) {
        return new Walk(words, false, Set.of()).fields(0, roots);
    }

    /**
     * The same for an environment variable, where an underscore stands for a dash as well as for a dot.
     *
     * @param keys the words of other sources' names. Only from there can Spring know a project such as my-shop
     */
    Optional<Unknown> checkVariable(List<String> words, Set<String> keys) {
        return new Walk(words, true, keys.stream().map(SettingNames::uniform).collect(toSet())).fields(0, roots);
    }

    private static Map<String, ResolvableType> fields(Class<?> record) {
        Map<String, ResolvableType> fields = new TreeMap<>();
        for (RecordComponent component : record.getRecordComponents()) {
            fields.put(
                    component.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT),
                    ResolvableType.forType(component.getGenericType()));
        }
        return fields;
    }

    private static String uniform(String word) {
        return word.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
    }

    private record Walk(List<String> words, boolean joins, Set<String> keys) {
        Optional<Unknown> fields(int at, Map<String, ResolvableType> fields) {
            for (int end = joins ? words.size() : at + 1; end > at; end--) {
                for (Map.Entry<String, ResolvableType> field : fields.entrySet()) {
                    if (uniform(field.getKey()).equals(joined(at, end))) {
                        return below(end, field.getValue());
                    }
                }
            }
            return Optional.of(new Unknown(words.subList(0, at), words.get(at), fields.keySet()));
        }

        private Optional<Unknown> below(int at, ResolvableType type) {
            Class<?> raw = type.toClass();
            if (at == words.size() || raw == Object.class) {
                return Optional.empty();
            } else if (raw.isRecord()) {
                return fields(at, SettingNames.fields(raw));
            } else if (Map.class.isAssignableFrom(raw)) {
                // A key may hold dots, if its value is plain text.
                return type.getGeneric(1).toClass() == String.class
                        ? Optional.empty()
                        : below(endOfKey(at), type.getGeneric(1));
            } else if (Collection.class.isAssignableFrom(raw) && words.get(at).matches("\\d+")) {
                return below(at + 1, type.getGeneric(0));
            }
            return Optional.of(new Unknown(words.subList(0, at), words.get(at), Set.of()));
        }

        private int endOfKey(int at) {
            return IntStream.range(at + 1, words.size())
                    .filter(end -> keys.contains(joined(at, end)))
                    .max()
                    .orElse(at + 1);
        }

        private String joined(int from, int to) {
            return uniform(String.join("", words.subList(from, to)));
        }
    }
}
