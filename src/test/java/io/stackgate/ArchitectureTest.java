package io.stackgate;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Every package, in rows. Each may use only those of earlier rows, so the groups are in order, and so is the inside of each. */
    private static final List<String> ROWS = """
        base.problem
        base.binding
        base.document
        base.tree
        model.manifest model.resource
        model.source
        model.desired
        model.observed
        model.state
        model.driver
        model.projection model.diff model.composition
        model.composition.certify model.composition.verdict model.app
        outside.transfer
        outside.process
        outside.aws outside.hosts
        outside.git outside.oci
        outside.git.remote
        kinds.effect kinds.kubernetes.source
        kinds.frontend kinds.images kinds.kubernetes kinds.terraform kinds.vite
        kinds.kubernetes.render kinds.kubernetes.delivery
        kinds.checks
        kinds
        project.roles project.policy
        project.settings project.controls
        project
        workflow.write.leases workflow.write.proof
        workflow.write.integrity workflow.write.releases
        workflow.write
        workflow.app
        workflow.write.rules workflow.preview workflow.review workflow.run workflow.assembly
        workflow.fleet workflow.checks
        workflow.automation
        query
        query.history query.releases query.apps query.audit
        server.http server.security server.startup server.notification server.hosts
        server.metrics server.api.exchange server.web.page
        server.api server.demo server.web.home server.web.app server.web.environment server.web.review server.web.composition server.web.fleet
        server.api.openapi server.web.post
        cli.shell
        cli.commands cli.setup
        cli
        """.lines().toList();

    private static final int MOST_CLASSES = 30;

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.stackgate");

    @Test
    void packagesUseOnlyEarlierRows() {
        Map<String, Integer> rows = new HashMap<>(Map.of("io.stackgate", ROWS.size()));
        ROWS.forEach(
                row -> Stream.of(row.split(" ")).forEach(name -> rows.put("io.stackgate." + name, ROWS.indexOf(row))));
        List<JavaClass> classes = CLASSES.stream()
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .toList();
        assertThat(classes).extracting(JavaClass::getPackageName).isSubsetOf(rows.keySet());

        assertThat(classes.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> {
                            String from = use.getOriginClass().getPackageName();
                            String to = use.getTargetClass().getPackageName();
                            return !from.equals(to) && rows.getOrDefault(to, -1) >= rows.get(from);
                        })
                        .map(use -> use.getOriginClass().getName() + " uses "
                                + use.getTargetClass().getName())
                        .distinct())
                .isEmpty();
    }

    @Test
    void noPackageIsCrowded() {
        Map<String, Long> sizes = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(groupingBy(JavaClass::getPackageName, counting()));

        assertThat(sizes).allSatisfy((name, size) -> assertThat(size).as(name).isLessThanOrEqualTo(MOST_CLASSES));
    }

    @Test
    void theCommandLineStartsNoSpringAndKnowsTheServiceOnlyByItsApi() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("cli"))
                .should()
                .dependOnClassesThat(resideInAnyPackage(packages("workflow", "query", "server", "outside"))
                        .or(resideInAnyPackage("org.springframework..")))
                .check(CLASSES);
    }

    @Test
    void kindsAreSeenOnlyAsDrivers() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("kinds", "cli.setup"))
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage(packages("kinds")).and(resideOutsideOfPackages(packages("kinds.effect"))))
                .check(CLASSES);
    }

    @Test
    void onlyTheGitPackageUsesJGit() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("outside.git"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jgit..")
                .check(CLASSES);
    }

    /** They come first in the order, so they cannot reach any of this by way of another package either. */
    @Test
    void theBaseAndTheModelArePure() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("base", "model"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "java.net..", "java.nio.file..")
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
