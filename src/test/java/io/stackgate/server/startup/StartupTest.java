package io.stackgate.server.startup;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.stackgate.model.driver.Drivers;
import io.stackgate.project.settings.BadSetting;
import io.stackgate.project.settings.DataDirectory;
import io.stackgate.project.settings.Settings;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.SystemEnvironmentPropertySource;

@ExtendWith(OutputCaptureExtension.class)
class StartupTest {
    private static final String SECRET = "s3cr3t-value";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        stackgate.datadir2                              | Did you mean 'data-dir'?
        stackgate.project.shop.remote                   | Did you mean 'projects'?
        stackgate.projects.shop.credentials.pasword     | stackgate.projects.shop.credentials.pasword cannot be used
        stackgate.projects.shop.registries[0].mirorr    | stackgate.projects.shop.registries[0] has no setting 'mirorr'
        stackgate.projects.shop.environments.dev.driver | Did you mean 'drivers'?
        stackgate.projects.shop.remote.url              | It takes a value
        stackgate.users.ci.token:s3cr3t-value           | 'token:...'
        stackgate.helm.path                             | executable, timeout
        STACKGATE_PROJECTS_SHOP_CREDENTIALS_TOKEN       | STACKGATE_PROJECTS_SHOP_CREDENTIALS_TOKEN cannot be used
        STACKGATE_PROJECTS_MY_SHOP_REMOTE               | stackgate.projects.my has no setting 'shop'
        """)
    void anUnknownSettingIsNamedWithoutItsValue(String name, String expected) {
        assertThat(report(() -> checkNames(name))).contains(expected).doesNotContain(SECRET);
    }

    @Test
    void everySpellingThatSpringBindsIsKnownAndOtherProgramsVariablesOnlyGetAWarning(CapturedOutput output) {
        checkNames(
                "stackgate.dataDir",
                "stackgate.trusted_signing_keys[1]",
                "stackgate.projects[a.b].remote",
                "stackgate.projects.my-shop.registries[0]",
                "stackgate.projects.shop.environments.dev.variables.A.B_C",
                "stackgate.issuers.ci.url",
                "STACKGATE_DATA_DIR",
                "STACKGATE_DATADIR",
                "STACKGATE_PROJECTS_MY_SHOP_CREDENTIALS_SSH_KEY_PASSPHRASE",
                "STACKGATE_PROJECTS_SHOP_REGISTRIES_0_PASSWORD",
                "STACKGATE_PORT",
                "STACKGATE_METRICS_SERVICE_HOST",
                "STACKGATE_DEMO_PORT_80_TCP");

        assertThat(output.getOut()).contains("STACKGATE_PORT is passed over").doesNotContain("DATA", SECRET);
    }

    @Test
    void aKeyThatIsSpeltInTwoWaysIsRefusedRatherThanHalfRead() {
        String dev = "stackgate.projects.shop.environments.dev.";

        assertThat(report(() -> checkNames(dev + "driver-variables[Terraform].A", dev + "driverVariables.Terraform.B")))
                .contains(dev + "driver", "both as [Terraform] and as .Terraform")
                .doesNotContain(SECRET);
        assertThatCode(() -> checkNames(
                        dev + "driver-variables[Terraform].A",
                        dev + "driver-variables[Terraform][B]",
                        dev + "driver-variables.OciImages.A",
                        "stackgate.projects[shop].remote"))
                .doesNotThrowAnyException();
    }

    @Test
    void aPlaceholderThatNothingFillsDoesNotBecomeAToken() {
        MutablePropertySources sources = new MutablePropertySources();
        sources.addLast(new MapPropertySource("file", Map.of("stackgate.users.ci.token", "${CI_TOKEN}")));

        assertThat(report(() -> UnknownSettings.check(records(), sources)))
                .contains("stackgate.users.ci.token", "CI_TOKEN");
        sources.addLast(new SystemEnvironmentPropertySource("variables", Map.of("CI_TOKEN", SECRET)));
        assertThatCode(() -> UnknownSettings.check(records(), sources)).doesNotThrowAnyException();
    }

    @Test
    void everySettingThatAPlaceholderReadsIsKnown() throws IOException {
        Set<String> read = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile("(?<=\\$\\{)stackgate[\\w.-]+")
                        .matcher(Files.readString(file))
                        .results()
                        .map(MatchResult::group)
                        .forEach(read::add);
            }
        }
        assertThat(read)
                .isNotEmpty()
                .allSatisfy(name -> assertThatCode(() -> checkNames(name))
                        .as("Add it to PlaceholderSettings")
                        .doesNotThrowAnyException());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        poll-interval                              | s3cr3t-value                   | such as 30s
        converge-check-interval                    | 0s                             | above zero
        helm.timeout                               | 0s                             | above zero
        session-lifetime                           | 0s                             | above zero
        poll-interval                              | 15                             | with its unit
        projects.shop.max-age                      | -1s                            | above zero
        projects.shop.notifications.a.retry-delays | 1s,60                          | with its unit
        projects.shop.notifications.a.retry-delays | 1s,-1s                         | above zero
        demo                                       | s3cr3t-value                   | true or false
        projects.shop.credentials                  | s3cr3t-value                   | settings below it
        projects.shop.timeout                      | -1s                            | above zero
        projects.shop.environments.dev.parallelism | s3cr3t-value                   | whole number
        projects.shop.environments.dev.parallelism | 0                              | above zero
        projects.shop.environments.dev.drivers     | Teraform                       | Terraform
        projects.shop.registries[0].url            | https://me:s3cr3t-value@r.test | username and password
        users.ci.roles                             | s3cr3t-value                   | role:project/env
        data-dir                                   | pom.xml                        | write to
        """)
    void aBadValueIsNamedAndNotShown(String name, String value, String advice) {
        Map<String, String> settings = new HashMap<>(
                Map.of("stackgate.data-dir", Scratch.folder("data").toString()));
        settings.put("stackgate." + name, value);
        Binder binder = new Binder(new MapConfigurationPropertySource(settings));

        String report = report(() -> {
            SettingTimes.check(records(), binder);
            Settings bound = binder.bindOrCreate("stackgate", Settings.class);
            Drivers drivers = Service.shared().bean(Drivers.class);
            SettingValues unused = new SettingValues(bound, drivers);
            new DataDirectory(bound).close();
        });

        assertThat(report).contains("stackgate." + name, advice).doesNotContain(SECRET);
    }

    @Test
    void aTimeMayBeZeroWhereThatMeansAtOnce() {
        Binder binder = new Binder(new MapConfigurationPropertySource(Map.of(
                "stackgate.projects.shop.max-age", "0s",
                "stackgate.projects.shop.notifications.chat.retry-delays[0]", "0s")));

        assertThatCode(() -> SettingTimes.check(records(), binder)).doesNotThrowAnyException();
    }

    @Test
    void aBadIntervalIsNamedBeforeTheSchedulerStumblesOverIt(CapturedOutput output) {
        assertThat(report(() -> Service.withUsers("--stackgate.poll-interval=" + SECRET)))
                .contains("stackgate.poll-interval", "such as 30s");
        assertThat(output.getAll()).doesNotContain(SECRET, "\tat ");
    }

    @Test
    void theServiceDoesNotStartWithAMisspeltSettingOrABrokenFileAndPrintsNoSecret(CapturedOutput output) {
        Path broken = Scratch.file("settings.yaml", "stackgate:\n  users: {ci: {token: " + SECRET + "\n");

        assertThatThrownBy(() -> Service.withUsers("--spring.config.additional-location=file:" + broken))
                .isInstanceOf(RuntimeException.class);
        assertThatThrownBy(() -> Service.withUsers("--stackgate.users.ci.tokn=" + SECRET))
                .isInstanceOf(BadSetting.class);

        assertThat(output.getAll())
                .contains("not valid YAML", "line 3", "stackgate.users.ci.tokn", "Did you mean 'token'?")
                .doesNotContain(SECRET, "\tat ");
    }

    private static String report(ThrowingCallable start) {
        return new SettingFailures().analyze(catchThrowable(start)).getDescription();
    }

    private static void checkNames(String... names) {
        Map<Boolean, Map<String, Object>> byKind = Stream.of(names)
                .collect(partitioningBy(name -> name.startsWith("STACKGATE_"), toMap(name -> name, name -> SECRET)));
        MutablePropertySources sources = new MutablePropertySources();
        sources.addLast(new SystemEnvironmentPropertySource("variables", byKind.get(true)));
        sources.addLast(new MapPropertySource("file", byKind.get(false)));
        UnknownSettings.check(records(), sources);
    }

    private static Map<Class<?>, String> records() {
        return SettingChecks.prefixes(Service.shared().beansWith(ConfigurationProperties.class).stream()
                .map(Object::getClass));
    }
}
