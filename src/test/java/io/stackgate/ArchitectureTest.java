package io.stackgate;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use only those in rows above its own. */
    private static final List<List<String>> ROWS = List.of(
            List.of("problem"),
            List.of("binding"),
            List.of("document"),
            List.of("tree", "transfer"),
            List.of("process"),
            List.of("git", "oci", "aws", "manifest"),
            List.of("resource"),
            List.of("driver"),
            List.of("projection", "diff", "composition"),
            List.of("kinds"),
            List.of("project"),
            List.of("change"),
            List.of("review", "reconcile", "assembly"),
            List.of("fleet"),
            List.of("automation", "inspect", "notification"),
            List.of("http", "security", "startup", "metrics"),
            List.of("api", "web", "demo"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.stackgate");

    @Test
    void packagesUseOnlyTheRowsAbove() {
        Map<String, Integer> rows = new HashMap<>();
        ROWS.forEach(row -> row.forEach(name -> rows.put(name, ROWS.indexOf(row))));
        assertThat(rows.keySet())
                .containsAll(CLASSES.getPackage("io.stackgate").getSubpackages().stream()
                        .map(found -> found.getRelativeName())
                        .toList());
        rows.forEach((name, row) -> {
            String[] forbidden = packages(rows.keySet().stream()
                    .filter(other -> !other.equals(name) && rows.get(other) >= row)
                    .toArray(String[]::new));
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(name))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(forbidden)
                    .allowEmptyShould(true)
                    .check(CLASSES);
        });
    }

    @Test
    void kindsAreSeenOnlyAsDrivers() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("kinds"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("kinds"))
                .check(CLASSES);
    }

    @Test
    void onlyTheGitPackageUsesJGit() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("git"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jgit..")
                .check(CLASSES);
    }

    @Test
    void theCoreIsPure() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(
                        "problem",
                        "binding",
                        "document",
                        "tree",
                        "manifest",
                        "resource",
                        "projection",
                        "diff",
                        "composition"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework..",
                        "java.net..",
                        "java.nio.file..",
                        "io.stackgate.git..",
                        "io.stackgate.process..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class, ProcessBuilder.class)
                .check(CLASSES);
    }

    @Test
    void timeComesFromTheInjectedClock() {
        noClasses()
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    @Test
    void everyPackageStatesItsJobAndIsCheckedForNulls() {
        assertThat(CLASSES.getPackage("io.stackgate").getSubpackagesInTree())
                .allSatisfy(found -> assertThat(found.isAnnotatedWith(NullMarked.class))
                        .as(found.getName())
                        .isTrue());
    }

    private static String[] packages(String... names) {
        return Arrays.stream(names).map(name -> "io.stackgate." + name + "..").toArray(String[]::new);
    }
}
