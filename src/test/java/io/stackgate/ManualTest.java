package io.stackgate;

import static io.stackgate.testing.Manual.find;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.project.roles.Grant;
import io.stackgate.testing.Manual;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.core.ResolvableType;

class ManualTest {

    @Test
    void everyLinkAndAnchorResolves() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Manual.pages()) {
            for (String link : find("]\\((?!https?:)([^)]+)\\)", prose(page))) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        Path readme = Path.of("README.md");

        assertThat(find("]\\(([^)]+)\\)", prose(readme)).stream().map(Path::of))
                .containsAll(Manual.pages().stream()
                        .filter(page -> !page.equals(readme))
                        .toList());
    }

    @Test
    void everySettingIsInATable() throws IOException, ClassNotFoundException {
        Set<String> bound = new TreeSet<>();
        Service.shared().beansWith(ConfigurationProperties.class).stream()
                .map(Object::getClass)
                .filter(type -> type.isRecord() && type.getName().startsWith("io.stackgate"))
                .forEach(type -> collect(
                        type.getAnnotation(ConfigurationProperties.class).value(),
                        ResolvableType.forClass(type),
                        bound));
        // Issuers binds these by itself.
        collect(
                "stackgate.issuers.*",
                ResolvableType.forClass(Class.forName("io.stackgate.server.security.IssuerSettings")),
                bound);
        assertThat(bound).contains("stackgate.helm.timeout", "stackgate.projects.*.registries[n].mirror");

        // The logins for a template repository and a host have the fields of a project's, as their rows say.
        bound.removeIf(
                name -> name.contains("template-credentials[n].credentials.") || name.contains(".host.credentials."));
        for (Path page : Manual.pages()) {
            bound.removeAll(tabled(prose(page)));
        }
        assertThat(bound).as("Settings that no table has").isEmpty();
    }

    private static void collect(String name, ResolvableType type, Set<String> names) {
        Class<?> raw = type.toClass();
        if (Map.class.isAssignableFrom(raw) && isGroup(type.getGeneric(1))) {
            collect(name + ".*", type.getGeneric(1), names);
        } else if (List.class.isAssignableFrom(raw) && isGroup(type.getGeneric(0))) {
            collect(name + "[n]", type.getGeneric(0), names);
        } else if (isGroup(type)) {
            for (RecordComponent field : raw.getRecordComponents()) {
                collect(
                        name + "." + field.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT),
                        ResolvableType.forType(field.getGenericType()),
                        names);
            }
        } else {
            names.add(name);
        }
    }

    /** A role is a record too, but is written as one text. */
    private static boolean isGroup(ResolvableType type) {
        return type.toClass().isRecord() && type.toClass() != Grant.class;
    }

    /**
     * The names in the first column of a page's tables, each also below every prefix that the page gives. After
     * {@code a.b}, {@code .c} stands for {@code a.c}.
     */
    private static Set<String> tabled(String page) {
        String text = page.replaceAll("<\\w+>", "*");
        List<String> prefixes = find("`(stackgate\\.[^`]+?)\\.?`", text);
        Set<String> names = new HashSet<>();
        for (String cell : find("(?m)^\\|([^|]+)\\|", text)) {
            String name = "";
            for (String written : find("`([^`]+?)(?:\\.\\*)?`", cell)) {
                name = written.startsWith(".") ? name.replaceFirst("\\.[^.]*$", "") + written : written;
                names.add(name);
                for (String prefix : prefixes) {
                    names.add(prefix + "." + name);
                }
            }
        }
        return names;
    }

    /** As GitHub derives them from headings. */
    private static List<String> anchors(Path page) throws IOException {
        return find("(?m)^#+ (.*)", prose(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?s)```.*?```", "");
    }
}
