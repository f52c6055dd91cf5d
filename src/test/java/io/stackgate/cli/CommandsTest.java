package io.stackgate.cli;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.cli.shell.Shell;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Client;
import io.stackgate.testing.Generated;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.Site;
import io.stackgate.testing.Terminal;
import io.stackgate.testing.TestProject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import tools.jackson.databind.json.JsonMapper;

class CommandsTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Apps apps = new Apps(shop);
    private final Terminal nobody = Terminal.in(Scratch.folder("work"));
    private final Terminal author = nobody.as("author", shop);
    private final Terminal reviewer = nobody.as("first", shop);

    @Test
    void aReleaseIsMadeTestedReviewedAndRolledBack() {
        shop.commit(Apps.plain("web", "environments: {dev: {checks: [{name: e2e, reported: {}}]}, prod: {}}"));
        assertThat(author.run("release web").ok().out()).isEqualTo("web/1\n");
        author.run("deploy web --to dev --dry-run").ok("+kind: Deployment");
        assertThat(shop.desired("dev")).isNull();
        author.run("deploy web --to dev --wait --timeout 0s").ends(6, "e2e has not run yet", "--assume-live");
        author.run("check show web e2e -e dev").ok("--assume-live");
        author.run("promote web --to prod").ends(1, "e2e has not run yet", "--allow-unproven=");
        Terminal runner = nobody.as("runner", shop).with("CI_JOB_URL", "https://ci.example.test/9");
        runner.run("check report web e2e -e dev --passed").ends(2, "web/17");
        runner.run("check run web/1 e2e -e dev -- touch tested").ends(1, "{tag}", "--assume-live");
        assertThat(runner.folder().resolve("tested")).doesNotExist();
        runner.run("check run web/1 e2e -e dev --assume-live -- ./absent").ends(2, "nothing is reported");
        runner.run("check run web/1 e2e -e dev --assume-live -- false").ends(5);
        author.run("deploy web --to dev --wait").ends(5, "has failed", "https://ci.example.test/9");
        runner.run("check report web/1 e2e -e dev --passed").ends(1, "--assume-live");
        runner.run("check rerun web e2e -e dev --assume-live").ends(1, "web/17");
        runner.run("check rerun web/1 e2e -e dev --assume-live").ok("waiting");
        runner.run("check report web/1 e2e -e dev --passed").ok("passed");
        author.run("check show web e2e -e dev").ok("passed", "failed");

        CompletableFuture<Terminal.Result> waiting =
                CompletableFuture.supplyAsync(() -> author.run("promote web --to prod --wait"));
        Awaitility.await().until(() -> author.run("changes").ok().out().contains("web/1"));
        reviewer.run("approve 1").ends(2, "+kind: Deployment", "--revision", "only assumed to be live");
        reviewer.typing("n\n").run("approve 1").ends(1, "\u001b[32m+kind: Deployment");
        assertThat(waiting).isNotDone();
        reviewer.typing("y\n").run("approve 1").ok("has landed in prod");
        waiting.join().ok("Proposed to prod as Change 1");
        assertThat(apps.running("prod", "web")).isEqualTo("1");

        String second = apps.next("web", "2");
        assertThat(author.run("deploy " + second + " --to dev --dry-run").ok().out())
                .containsPattern("(?m)^\\+ +image: .*web:2$")
                .containsPattern("(?m)^\\+.*stackgate.io/release\\W+2")
                .doesNotContain("sha256:");
        author.run("deploy " + second + " --to dev").ok("Committed to dev");
        author.run("promote web --to prod").ok("Nothing changes", "web/2 is newer", "e2e has not run yet");
        author.run("rollback web -e dev --reason", "too slow").ok();
        assertThat(apps.running("dev", "web")).isEqualTo("1");
        assertThat(author.run("status").ok().out()).contains("web\tdev\t1\t");
        assertThat(author.typing("").run("status web").ok().out())
                .contains("web  dev")
                .doesNotContain("\t");
        author.run("audit --type approve,rollback -o csv").ok("approve,first,prod", "too slow");
        author.run("delete app web -e dev").ok("deleting");
    }

    @Test
    void aReleaseCanBeTriedOutAndFollowedAsFarAsItGoesByItself() {
        shop.commit(
                Apps.plain(
                        "web",
                        "environments: {dev: {auto: true}, staging: {auto: true, checks: [{name: e2e, reported: {}}]}, prod: {auto: true}}"));
        shop.git().set("refs/heads/side", shop.git().head("main"));
        shop.git().commit("side", Map.of("apps/web/web.yaml", deployment("web", "9", 1)));

        author.run("release web --wait --timeout 0s").ends(6, "web/1");
        apps.poll();
        apps.report("staging", "web", "e2e", "1", false).ok();
        author.run("release web --wait").ends(5, "has failed in staging");
        apps.report("staging", "web", "e2e", "1", true).ok();
        assertThat(author.run("release web --wait").ok().out()).isEqualTo("web/1\n");
        assertThat(apps.running("prod", "web")).isEmpty();

        author.run("release web --revision side --dry-run")
                .ok("gives web/2", shop.git().head("side").substring(0, 12));
        shop.api().get("apps/web/releases/2").is(404);
        author.run("release web --revision side --wait").ok("web/2", "nothing to wait for");

        String late = shop.commit("apps/web/web.yaml", deployment("web", "3", 1));
        shop.commit("apps/web/web.yaml", deployment("web", "4", 1));
        author.run("release web").ok("web/3");
        author.run("release web --wait --revision " + late).ends(5, "a later commit");
        apps.awaitRunning("dev", "web", "3");

        author.run("stop dev --reason incident").ok();
        shop.commit("apps/web/web.yaml", deployment("web", "1", 1));
        author.run("release web --dry-run").ok("gives web/1", "goes to dev", "incident");
        author.run("release web --wait --timeout 0s").ends(6, "web/1 has not reached dev", "incident");
        author.run("status web").ok("incident");
        author.run("resume dev").ok();

        shop.commit("apps/web/dev.yaml", "{apiVersion: v1, kind: configmap, metadata: {name: web}}");
        author.run("release web --wait").ends(1, "apps/web/dev.yaml", "ConfigMap");
    }

    @Test
    void theRehearsalForTheLaunchersArchiveEndsWell() throws IOException {
        StringWriter said = new StringWriter();
        PrintWriter out = new PrintWriter(said, true);

        Rehearsal.in(new Shell(Map.of(), nobody.folder(), new BufferedReader(Reader.nullReader()), out, out, false));

        assertThat(said.toString()).contains("1 environment and 1 App are valid");
    }

    @Test
    void anApprovalBindsTheRevisionThatWasShown() {
        shop.applyTo("prod", "", plain("web", "blue")).proposed();
        BufferedReader slowReader = new BufferedReader(new StringReader("")) {
            @Override
            public String readLine() {
                shop.commit("blue/web.yaml", deployment("web", "6.6", 1));
                shop.applyTo("prod", "", plain("web", "blue")).proposed();
                return "yes";
            }
        };
        StringWriter said = new StringWriter();

        int code = Cli.run(
                new Shell(
                        reviewer.variables(),
                        reviewer.folder(),
                        slowReader,
                        new PrintWriter(said),
                        new PrintWriter(said),
                        true),
                "approve",
                "1");

        assertThat(code).as(said.toString()).isEqualTo(1);
        assertThat(said.toString()).contains("Read its diff again");
        assertThat(shop.paths("prod")).doesNotContain("units/web.yaml");
        reviewer.run("reject 1 -m no").ok("rejected");
    }

    @Test
    void gitopsctrsCommandsRunWithOnlyTheProgramsNameChanged() {
        Path checkout = nobody.folder();
        shop.commit(Map.of("deployment/template.yaml", SERVICE, "deployment/stack.yaml", stack("application", "blue")));
        Programs.git(checkout, "clone", "--quiet", shop.git().path().toString(), ".")
                .succeeded();
        Terminal below = Terminal.in(checkout.resolve("deployment")).as("author", shop);
        below.run("apply --environment dev -f template.yaml -f stack.yaml --source-revision HEAD")
                .ok("stack application created");
        Scratch.write(checkout.resolve("local/stack.yaml"), stack("application", "green"));
        author.run("apply --environment dev -f local").ok();
        assertThat(shop.show("dev", "materialized/application/web/web.yaml")).contains(":1.5");
        Scratch.write(checkout.resolve("local/stack.yaml"), stack("application", "green") + "\nspek: {}\n");
        assertThat(author.run("apply --environment dev -f local").ends(1).err())
                .containsPattern("^local/stack.yaml:\\d+: ");

        author.run("converge --environment dev -f deployment/stack.yaml --yes").ok();
        author.run("verify --environment dev").ok();
        author.run(
                        "promote --from-environment dev --to-environment staging --file deployment/template.yaml --file deployment/stack.yaml --partition application --specification-revision HEAD")
                .ok("Committed to staging");
        assertThat(author.run("get stack application --environment dev -o yaml")
                        .ok()
                        .out())
                .isEqualTo(shop.show("dev", "stacks/application.yaml"));
        Stream.of(
                        "get stacks --environment dev",
                        "get stacktemplates --environment dev",
                        "get promotions -A",
                        "get promotion dev --environment staging -o yaml",
                        "get environments",
                        "get units -A -o wide")
                .forEach(line -> author.run(line).ok("dev".equals(line.replaceFirst(".* ", "")) ? "NAME" : "dev"));
        String uid = JsonMapper.shared()
                .readTree(
                        author.run("get stack application -e dev -o json").ok().out())
                .findValue("uid")
                .stringValue();
        author.run("delete stack --environment dev --name application --uid " + uid + " --dry")
                .ok("dry run");
        author.run("preview").ok("Nothing that is deployed");
    }

    @Test
    void aSlipInTheArgumentsWritesNothing() throws IOException {
        Path work = nobody.folder();
        shop.applyTo("dev", "&partition=p", SERVICE, stack("one", "blue")).committed();
        Programs.git(work, "clone", "--quiet", shop.git().path().toString(), ".")
                .succeeded();
        Programs.git(work, "commit", "--quiet", "--allow-empty", "--message=Mine")
                .succeeded();
        Scratch.write(work.resolve("stacks/two.yaml"), stack("two", "blue"));
        Files.createSymbolicLink(work.resolve("link"), work.resolve("stacks"));
        Files.createDirectory(work.resolve("none"));
        Map<String, String> before = shop.git().refs();

        author.run("converge -e dev -f link --dry-run").ok("stack two created");
        author.run("apply -e dev -f stacks -f none --partition p").ends(2, "none", "--allow-empty");
        author.run("apply -e dev -f stacks --wait --timeout 5").ends(2, "90s");
        author.run("promote --from dev --to staging -f stacks").ends(2, "--specification-revision");
        author.run("delete stack one -e dev").ends(1, "--uid");
        author.run("check run web/1 e2e -e dve -- true").ends(1, "'dev'");
        author.run("-o json --project " + shop.name() + " changes").ok("\"items\"");

        assertThat(shop.git().refs()).isEqualTo(before);
    }

    @Test
    void aLoginIsItsOwnersAloneAndGoesToNoOtherService() throws IOException {
        String url = shop.service().url();
        new Terminal(nobody.variables(), nobody.folder(), "wrong\n", false)
                .run("login " + url)
                .ends(3);
        new Terminal(nobody.variables(), nobody.folder(), Client.tokenOf("viewer") + "\n", false)
                .run("login " + url + " --project " + shop.name())
                .ok();
        Path file = Path.of(nobody.variables().get("HOME"), ".config/stackgate/login");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        nobody.run("status").ok("staging");
        nobody.run("stop dev --reason x").ends(3, "submitter");

        try (Site other = new Site()) {
            nobody.with("STACKGATE_URL", other.url())
                    .run("status --project shop")
                    .ends(3, "no token");
            assertThat(other.requests()).isEmpty();
            other.serve("/api/v1/projects/shop/apps", 302, url);
            nobody.with("STACKGATE_URL", other.url())
                    .with("STACKGATE_TOKEN", "t")
                    .run("status --project shop")
                    .ends(4, "302");
        }
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        nobody.run("status").ends(3, "chmod 600");
    }

    @Test
    void textFromTheServiceCannotDriveTheTerminal() {
        String hostile = "a\u001b]0;title\u0007\u009b2J\u202eb";
        shop.commit(
                "blue/web.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {note: \"\\e[2J \\u009b2J \\u202e\"}}");
        author.run("stop dev --reason", hostile).ok("stopped");
        shop.applyTo("prod", "&message=" + Client.escape(hostile), plain("web", "blue"))
                .proposed();

        for (String line : List.of("audit", "audit -o json", "audit -o yaml", "diff 1", "diff 1 -o json", "changes")) {
            Terminal.Result result = author.run(line).ok();
            assertThat(result.out() + result.err())
                    .as(line)
                    .doesNotContainPattern("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202e]");
        }
        assertThat(JsonMapper.shared()
                        .readTree(author.run("audit --type stop -o json").out())
                        .at("/items/0/reason")
                        .stringValue())
                .endsWith("\u202eb");
        author.run("resume dev").ok("is resumed");
    }

    @Test
    void misuseIsNamedAndCompletionKnowsEveryCommand() {
        nobody.run("status").ends(2, "stackgate login");
        author.run("deplyo web").ends(2, "deploy");
        author.run("deploy web").ends(2, "--to");
        author.run("diff ../../x").ends(2, "cannot be a name");
        author.run("status -o xml").ends(2, "json");
        nobody.run("completion").ok("approve", "--dry-run");
        nobody.run("check report --help").ok("--passed");
    }

    @Test
    void theReferenceIsWhatTheCommandsSay() throws IOException {
        Generated.check(
                "docs/commands.md",
                "# Commands\n\nThis page is generated from `stackgate <command> --help`. [The command line](cli.md) explains signing in, output and exit codes.\n"
                        + reference(Cli.parser(
                                new Shell(
                                        Map.of(),
                                        nobody.folder(),
                                        new BufferedReader(Reader.nullReader()),
                                        new PrintWriter(Writer.nullWriter()),
                                        new PrintWriter(Writer.nullWriter()),
                                        false),
                                "")));
    }

    private static String reference(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .filter(command -> !command.getCommandName().matches("help|.*completion"))
                .map(command -> !command.getSubcommands().isEmpty()
                        ? reference(command)
                        : "\n## " + command.getCommandSpec().qualifiedName().replace("stackgate ", "") + "\n\n```text\n"
                                + command.getUsageMessage(CommandLine.Help.Ansi.OFF)
                                        .replaceAll("(?m)^ +(-h, --help|-V, --version|--project=|-o, --output).*\n", "")
                                + "```\n")
                .collect(joining());
    }
}
