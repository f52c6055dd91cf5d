package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.project;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which commits a request may name, where templates may come from, and the branch that keeps both. */
class SourcesTest {
    private static final String PINNED = template(
            "pinned",
            "[{name: at, type: string}]",
            "db: " + unitTemplate("Terraform", "{source: {path: infra, revision: {fromParameter: {name: at}}}}"));

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void anAnnotatedTagIsRecordedAsItsCommitAndAnAmbiguousNameIsRefused() throws GitAPIException {
        String commit = shop.git().head("main");
        Git.wrap(shop.git().jgit())
                .tag()
                .setName("v1")
                .setMessage("One")
                .setSigned(false)
                .call();
        shop.in("dev").post("apply?sourceRevision=v1", plain("web", "blue")).committed();
        assertThat(shop.in("dev").get("units/web").at("/spec/source/revision")).isEqualTo(commit);

        shop.git().set("refs/heads/v1", shop.commit("blue/more.yaml", configMap("more")));

        shop.refusal(
                422,
                () -> shop.in("dev").post("apply?sourceRevision=v1", plain("web", "blue")),
                "both a branch and a tag");
        shop.in("dev")
                .post("apply?sourceRevision=refs/tags/v1", plain("web", "blue"))
                .unchanged();
        shop.in("dev")
                .post("apply?sourceRevision=" + commit.substring(0, 9), plain("web", "blue"))
                .unchanged();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--upload-pack=x", "main~1", "main; id", "main^{tree}", ""})
    void aRevisionIsNeverAnOptionOrAnExpression(String revision) {
        shop.commit("a", "b");
        shop.refusal(
                422,
                () -> shop.in("dev").post("apply?sourceRevision=" + Client.escape(revision), plain("web", "blue")),
                "no branch or tag");
    }

    @Test
    void aCommitThatTheRemoteNoLongerReachesIsRefused() {
        String kept = shop.git().head("main");
        String dropped = shop.commit("a", "b");
        shop.project().latest();
        shop.git().set("refs/heads/main", kept);

        shop.refusal(422, () -> shop.in("dev").post("apply?sourceRevision=" + dropped, plain("web", "blue")), dropped);
    }

    @Test
    void refsDoNotGrowAndNoneHasTheTreeOfASource() {
        String first = shop.git().head("main");
        for (int i = 0; i < 3; i++) {
            shop.commit("blue/web.yaml", deployment("web", "2." + i, 1));
            shop.apply(
                            SERVICE,
                            PINNED,
                            stack("s" + i, "blue"),
                            core("Stack", "p" + i, "{template: pinned, parameters: {at: '" + first + "'}}"),
                            plain("direct", "blue"))
                    .committed();
        }
        assertThat(shop.git().branches(""))
                .containsExactlyInAnyOrder("main", "gitopsctr/desired/dev", "stackgate/sources/dev");
        assertThat(Programs.git(shop.git().path(), "ls-tree", "-r", "--name-only", "stackgate/sources/dev")
                        .succeeded()
                        .output()
                        .lines())
                .hasSize(4)
                .allMatch(path -> path.matches("\\w{2}/\\w{38}"));
    }

    @Test
    void thePinsOfTheFirstReleaseAreReplacedButNotThoseThatGitopsctrOwns() {
        shop.apply(plain("web", "blue")).committed();
        List<String> commits = Stream.of("a", "b", "c")
                .map(name -> shop.git().commitOn(List.of(), null, Map.of(name, name)))
                .toList();
        String theirs = "stack-templates/dev/service/d1-0/" + commits.get(2);
        shop.git().set("refs/heads/stackgate/pins/dev/" + commits.get(0), commits.get(0));
        shop.git().set("refs/heads/gitopsctr/pins/stack-templates/gone/service/d1-0/" + commits.get(1), commits.get(1));
        shop.git().set("refs/heads/gitopsctr/pins/" + theirs, commits.get(2));
        shop.git().set("refs/heads/gitopsctr/owners/dev/" + shop.desired("dev") + "/" + theirs, commits.get(2));

        shop.poll();

        assertThat(shop.git().branches(""))
                .filteredOn(branch -> branch.contains("/pins/"))
                .containsExactly("gitopsctr/pins/" + theirs);
        assertThat(shop.git().parents(shop.git().head("stackgate/sources/dev"))).contains(commits.get(0));
        assertThat(shop.git().parents(shop.git().head("stackgate/sources/gone")))
                .containsExactly(commits.get(1));
    }

    @Test
    void thePinsThatGitopsctrMakesWithoutAnOwnerAreLeftToItToo() {
        shop.apply(plain("web", "blue")).committed();
        String commit = shop.git().head("main");
        String earlier = shop.git().commitOn(List.of(), null, Map.of("a", "a"));
        String template = "gitopsctr/pins/stack-templates/dev/service/d1-0/";
        List<String> theirs = List.of(template + commit, template + "stacks/one/d1-1/" + commit);
        theirs.forEach(pin -> shop.git().set("refs/heads/" + pin, commit));
        shop.git().set("refs/heads/" + template + "stacks/two/d1-2/" + earlier, earlier);

        shop.poll();

        assertThat(shop.git().branches(""))
                .filteredOn(branch -> branch.contains("/pins/"))
                .containsExactlyInAnyOrderElementsOf(theirs);
    }

    @Test
    void pinnedCommitsSurviveAForcePushAndAGarbageCollection() {
        String old = shop.commit("infra/old.tf", "# old\n");
        shop.apply(
                        SERVICE,
                        PINNED,
                        stack("one", "blue"),
                        core("Stack", "p", "{template: pinned, parameters: {at: '" + old + "'}}"))
                .committed();
        Map<String, String> rewritten = new HashMap<>(project());
        rewritten.put("blue/web.yaml", deployment("web", "9.9", 1));
        shop.git().set("refs/heads/main", shop.git().commitOn(List.of(), null, rewritten));
        shop.apply(PINNED).committed();

        Programs.git(shop.git().path(), "gc", "--quiet", "--prune=now").succeeded();
        Programs.git(shop.git().path(), "cat-file", "-e", old + ":infra/old.tf").succeeded();

        TestProject fresh = Service.shared()
                .mirrored(shop.git(), Service.mirrorOf(shop.git().path().toString(), Credentials.NONE));
        fresh.in("dev").post("apply", stack("two", "blue")).committed();
        assertThat(fresh.show("dev", "materialized/two/web/web.yaml")).contains(":1.4");
        shop.apply(SERVICE).committed();
        assertThat(shop.show("dev", "materialized/two/web/web.yaml")).contains(":9.9");
        Programs.git(shop.git().path(), "fsck", "--strict").succeeded();
    }

    @Test
    void aDirectUnitsCommitThatHasLeftTheHistoryIsRefreshedOrRefused() {
        shop.apply(plain("web", "blue")).committed();
        Map<String, String> strict = new HashMap<>(project());
        strict.put(
                "gitopsctr.yaml",
                core(
                        "Project",
                        "shop",
                        "{effectLease: null, sourceRevisionPolicy: {whenUnavailableDuringApply: error}}"));
        shop.git().set("refs/heads/main", shop.git().commitOn(List.of(), null, strict));
        shop.refusal(422, () -> shop.apply(plain("web", "blue")), "sourceRevisionPolicy");

        String head = shop.commit(project());
        shop.apply(plain("web", "blue")).committed();

        assertThat(shop.in("dev").get("units/web").at("/spec/source/revision")).isEqualTo(head);
    }

    @Test
    void aTemplateFromAnotherRepositoryNeedsLeaveAndIsPinnedInOurs() {
        BareRepository catalog = BareRepository.create();
        String commit = catalog.commit("main", Map.of("service.yaml", SERVICE, "theirs/a.yaml", configMap("theirs")));
        String selector = fromGit(catalog.path().toString());
        shop.refusal(422, () -> shop.apply(selector), "template-repositories");
        TestProject allowed =
                Service.shared().mirrored(catalog.path().getParent().toString()).withShop();

        allowed.apply(selector).committed();

        assertThat(allowed.git().parents(allowed.git().head("stackgate/sources/dev")))
                .containsExactly(commit);
        TestProject fresh = Service.shared()
                .mirrored(allowed.git(), Service.mirrorOf(allowed.git().path().toString(), Credentials.NONE));
        fresh.in("dev").post("apply", stack("one", "theirs")).committed();
        assertThat(fresh.show("dev", "materialized/one/web/a.yaml")).isEqualTo(configMap("theirs"));
    }

    @Test
    void aTokenInATemplatesUrlIsUsedButNeverStoredOrShown() {
        TestProject catalog = Service.shared().hosted();
        catalog.commit("service.yaml", SERVICE);
        String url = Service.shared().url() + "/git/" + catalog.name() + ".git";
        TestProject allowed = Service.shared().mirrored(url).withShop();
        String token = Client.tokenOf("viewer");

        Reply wrong = allowed.apply(fromGit(url.replace("://", "://wrong-" + token + "@")))
                .refused(502, url);
        allowed.applyTo("prod", "", fromGit(url.replace("://", "://me:" + token + "@")))
                .proposed();

        assertThat(wrong.text()).doesNotContain(token);
        for (String branch : List.of("stackgate/changes", "gitopsctr/candidates/prod/1")) {
            allowed.git()
                    .files(branch)
                    .keySet()
                    .forEach(path -> assertThat(decoded(allowed.git().show(branch, path)))
                            .doesNotContain(token));
        }
        assertThat(decoded(allowed.git().show("stackgate/changes", "open/1/request.json")))
                .contains(url);
    }

    private static String decoded(String file) {
        return Pattern.compile("\"base64\": \"(.*)\"")
                .matcher(file)
                .replaceAll(found ->
                        Matcher.quoteReplacement(new String(Base64.getDecoder().decode(found.group(1)), UTF_8)));
    }

    private static String fromGit(String repository) {
        return core(
                "StackTemplate",
                "service",
                "{source: {fromGit: {repository: '" + repository + "', revision: main, path: service.yaml}}}");
    }
}
