package io.stackgate.server.web;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unit;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagesTest {
    private static final String DEV = "/projects/shop/environments/dev";
    private static final String PROD = "/projects/shop/environments/prod";

    private static Html demo(String path) {
        return Html.get(Shop.DEMO, "admin", path).ok();
    }

    @Test
    void everyLinkOfTheDemoLeadsToAPage() {
        Set<String> seen = new HashSet<>(Set.of("/"));
        Deque<String> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            String path = open.remove();
            Html page = Html.get(Shop.DEMO, "admin", path);
            assertThat(page.reply().status()).as(path + ": " + page.text()).isEqualTo(200);
            page.links().stream().filter(seen::add).forEach(open::add);
        }
        assertThat(String.join(" ", seen))
                .contains("/lineage/", "/rollback?", "/raw/", "/diff?", "/commits/", "observedRevision=");
    }

    @Test
    void theDemosCompositionIsCertifiedAndPassesItsGate() {
        Shop.DEMO.hosted("shop").api().post("compositions/gate?file=platform").ok();
        demo("/projects/shop/compositions")
                .follow("platform.yaml")
                .says(
                        "platform Certified",
                        "Gate Passed 0 new, 0 resolved, 1 accepted",
                        "Bindings 2 wired",
                        "spec.domain www.shop.example.test gateway",
                        "spec.region eu-north-1 log-shipper")
                .omits("not wired");
    }

    @Test
    void homeListsOnlyWhatTheCallerCanApprove() {
        demo("/").says("Release storefront 1.5", "It needs 1 approval", "dev 4 Stacks, 6 Units");
        Html.get(Shop.DEMO, "viewer", "/").says("Nothing waits for you", "1 open Change");
        Html.get(Shop.DEMO, "stranger", "/").says("No project to show").omits("shop");
    }

    @Test
    void aRemoteThatIsGoneHarmsOnlyItsOwnProject() {
        try (Service service = Service.withUsers(
                "--stackgate.projects.gone.remote=" + Scratch.folder("gone").resolve("missing.git"))) {
            service.mirrored().withShop();
            Html.get(service, "viewer", "/").ok().says("gone Fault", "staging 0 Stacks");
            Html.get(service, "viewer", "/projects/gone").is(502).says("A remote cannot be reached");
        }
    }

    @Test
    void theMatrixShowsWhatLags() {
        demo("/projects/shop")
                .says(
                        "storefront 1.5 Materialized 1.5 Materialized 1.4 Behind staging",
                        "2.0 Behind staging",
                        "1 to promote from dev",
                        "4 to promote from staging",
                        "#2 awaits review");
        demo("/projects/shop?lagging=true").says("reports").omits("checkout");
    }

    @Test
    void theMatrixFollowsWritesAndTellsAHotfixFromALag() {
        TestProject project = Shop.withOpenChange("release");
        Html.get(project, "viewer", "").says("web 1.5 Materialized Not promoted yet 1.4");
        Shop.overtake(project);
        Html.get(project, "viewer", "").says("1.4.1 Differs from dev", "#2 is stale");
    }

    @Test
    void theFilterOffersEveryPartitionThatHasARootEvenIfThatIsATemplate() {
        TestProject project = Service.shared().mirrored().withShop();
        project.applyTo("dev", "&partition=teams", plain("web", "blue")).committed();
        project.applyTo("dev", "&partition=platform", SERVICE).committed();

        Html.get(project, "viewer", "/environments/dev/stacktemplates").says("Any partition platform teams");
    }

    @Test
    void theFilterByStateFollowsAUnitIntoItsNextState() {
        TestProject project = Service.shared().mirrored().withShop();
        project.apply(terraform("orders-db", "{}"), terraform("users-db", "{}")).committed();
        Html.get(project, "viewer", "/environments/dev?state=READY").says("orders-db", "users-db");

        project.report("dev", "orders-db", "somewhere").ok();

        Html.get(project, "viewer", "/environments/dev?state=READY")
                .says("users-db")
                .omits("orders-db");
        Html.get(project, "viewer", "/environments/dev?state=CLEAN")
                .says("orders-db")
                .omits("users-db");
    }

    @Test
    void listsAreSearchedAndFiltered() {
        demo(DEV).says("checkout/web", "thumbnails/deploy", "reports");
        demo(DEV + "?search=STORE&state=&partition=").says("storefront/web").omits("checkout");
        demo(DEV + "/stacks?state=CLEAN").says("thumbnails", "reports").omits("storefront");
        demo(DEV + "/units?partition=other").says("Nothing matches");
        demo(DEV + "/stacktemplates").says("service Active web 2 Stacks");
        demo(DEV + "/receipts?search=image")
                .says("thumbnails/image Current OciImages")
                .omits("reports");
        demo(DEV + "/history?operation=reproject").says("Fill new evidence").omits("Release storefront");
        demo(DEV + "/history?search=sale").says("storefront 1.5").omits("storefront 1.4");
        demo(PROD + "/promotions")
                .says("Change #1", "approved by demo-approver")
                .omits("Start the desired state");
        demo(PROD + "/artifacts").says("No Artifacts yet");
        demo("/projects/shop/changes?closed=true").says("Landed").omits("storefront 1.5");
    }

    @Test
    void longListsArePaged() {
        TestProject project = Service.shared().mirrored().withShop();
        project.apply(
                        SERVICE,
                        IntStream.range(10, 55)
                                .mapToObj(i -> stack("app" + i, "blue"))
                                .collect(joining("---\n")))
                .committed();
        for (String tab : List.of("", "/units")) {
            Html.get(project, "viewer", "/environments/dev" + tab)
                    .says("app10/web", "app49/web")
                    .omits("app50")
                    .follow("after=")
                    .says("app50/web", "app54/web", "Page 2 of 2 Previous")
                    .omits("app49", "Next page");
        }
        Html.get(project, "viewer", "")
                .says("app34")
                .omits("app35")
                .follow("after=")
                .says("app35", "app54");
        Html.get(project, "viewer", "/environments/dev/history/" + project.desired("dev"))
                .says(
                        "45 Units created",
                        "app10/web, app11/web, app12/web and 17 more: new",
                        "This sums up 20 of 91 resources")
                .omits("app30")
                .follow("offset=20")
                .says("app30/web", "21 to 40 of 91 Previous");
    }

    @Test
    void whatWaitsSaysWhyAndLinksToIt() {
        TestProject project = Service.shared().mirrored().withShop();
        project.apply(
                        template(
                                "pair",
                                "[]",
                                "db: " + unitTemplate("Terraform", terraformSpec("{}")),
                                "app: "
                                        + unitTemplate(
                                                "Terraform",
                                                terraformSpec(
                                                        "{url: {fromReceipt: {unit: db, pointer: /outputs/url}}}"))),
                        core("Stack", "shop", "{template: pair}"))
                .committed();
        Html.get(project, "viewer", "/environments/dev")
                .says("1 waiting", "It waits for a current Receipt of shop/db. Go to shop/db");
        Html.get(project, "viewer", "/environments/dev/stacks/shop").says("Not active yet", "As planned");
        Html.get(project, "viewer", "/environments/dev/units/shop/app")
                .says("No document yet")
                .follow("/units/shop/db")
                .says("It has no Receipt yet");
        project.report("dev", "shop/db", "postgres://db").ok();
        Html.get(project, "viewer", "/environments/dev/units/shop/db")
                .says("Receipt Current", "Output url postgres://db");
    }

    @Test
    void resourcesHavePagesOfTheirOwn() {
        demo(PROD + "/stacks/thumbnails")
                .says("memory 1024", "By promotion, from thumbnails in staging", "Imports image/containers")
                .follow("lineage/thumbnails/deploy")
                .says("Promoted to prod");
        assertThat(demo(DEV + "/stacks/storefront").text()).containsPattern("Images web \\S+storefront:1.5");
        demo(DEV + "/units/storefront/web")
                .says("storefront Deployment shop apps/v1", "replicas: 6", "Receipt Not needed");
        demo(DEV + "/artifacts/thumbnails/image/containers")
                .says(
                        "It authenticates",
                        "application/vnd.gitopsctr.container-images.v1+yaml",
                        "dev thumbnails/deploy",
                        "staging thumbnails/deploy")
                .omits("prod thumbnails/deploy");
    }

    @Test
    void aTamperedArtifactIsShownAsSuch() {
        TestProject project = Service.shared().mirrored().withShop();
        project.apply(
                        unit(
                                "OciImages",
                                "build",
                                "{source: {path: app}, build: {dockerfile: app/Dockerfile, platform: linux/amd64}, publish: {targets: {web: {type: registry, repository: example.test/web}}}}"))
                .committed();
        project.report("dev", "build", "example.test/web@sha256:" + "a".repeat(64))
                .ok();
        String branch = "gitopsctr/observed/dev";
        String path = "artifacts/build/containers.yaml";
        project.commit(
                branch,
                Map.of(
                        path,
                        project.git().show(project.git().head(branch), path).replace("a".repeat(64), "b".repeat(64))));
        Html.get(project, "viewer", "/environments/dev/artifacts/build/containers")
                .says("Orphan", "It does not authenticate");
        Html.get(project, "viewer", "/environments/dev").says("Tampered build");
    }

    @Test
    void lineageRunsFromTheSourceCommitToWhereItRunsNow() {
        Html back = demo(PROD + "/lineage/thumbnails/deploy");
        assertThat(back.text())
                .containsSubsequence(
                        "Source commit Release storefront 1.4",
                        "Applied to dev",
                        "Built",
                        "Promoted to staging",
                        "Promoted to prod",
                        "approved by demo-approver",
                        "Now in prod");
        back.follow("/dev/receipts/thumbnails/image?").says("at an earlier revision", "It authenticates");
        demo(DEV + "/lineage/thumbnails/image")
                .says("Now in dev", "Now in staging")
                .omits("Now in prod");
    }

    @Test
    void secretsAreShownOnlyOnRequest() {
        TestProject project = Service.shared().mirrored().withShop();
        project.commit(
                "vault/secret.yaml",
                "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: swordfish}\n");
        project.apply(plain("vault", "vault").replace("type: plain", "type: plain, allowSecrets: true"))
                .committed();
        Html.get(project, "viewer", "/environments/dev/history/" + project.desired("dev"))
                .says("(hidden)")
                .omits("swordfish");
        Html unit = Html.get(project, "viewer", "/environments/dev/units/vault")
                .says("may hold Secrets")
                .omits("swordfish");
        Reply file = unit.open(unit.links().stream()
                        .filter(link -> link.endsWith("file=secret.yaml"))
                        .findFirst()
                        .orElseThrow())
                .reply();
        assertThat(file.text()).contains("swordfish");
        assertThat(file.header("Content-Type")).startsWith("text/plain");
    }

    @Test
    void emptyAndFaultyProjectsSayWhatToDo() {
        TestProject project = Service.shared().hosted();
        Html.get(project, "viewer", "").ok().says("No environment yet", "/git/" + project.name() + ".git");
        Html.get(project, "viewer", "/changes").ok().says("No open Change");
        project.withShop()
                .commit(environmentPath("staging"), core("Environment", "staging", "{changeGate: sometimes}"));
        Html.get(project, "viewer", "")
                .ok()
                .says("staging Fault", "'changeGate' must be one of", "Nothing has been written here yet");
        Html.get(project, "viewer", "/environments/dev").ok().says("No Stacks yet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /nowhere                                                    | 404 | There is no page at this address
            /projects/shoq                                              | 404 | Did you mean 'shop'?
            /projects/shop/environments/prd                             | 404 | Did you mean 'prod'?
            /projects/shop/environments/dev/units/no/such/unit          | 404 | There is no Unit
            /projects/shop/environments/dev/units/                      | 404 | There is no Unit
            /projects/shop/environments/dev/artifacts/x                 | 404 | There is no Artifact
            /projects/shop/environments/dev/lineage/x                   | 404 | There is no Unit or artifact
            /projects/shop/environments/dev/materialized/reports        | 404 | renders no files
            /projects/shop/environments/dev?state=BORED                 | 400 | must be one of
            /projects/shop/environments/dev?after=%7Bx                  | 400 | after must be
            /projects/shop/environments/dev/history/main                | 422 | is not in the history
            /projects/shop/environments/dev/rollback                    | 400 | The parameter to is required
            /projects/shop/changes/99                                   | 404 | has no Change '99'
            /projects/shop/changes/2?offset=-1                          | 400 | must not be negative
            /projects/shop/changes/2/approve                            | 405 | use its buttons
            /projects/shop/changes/2/diff?revision=x&resource=units/web | 409 | has a new candidate
            """)
    void aWrongAddressGetsAHelpfulPage(String path, int status, String words) {
        Html.get(Shop.DEMO, "admin", path).is(status).says(words, "All projects");
    }

    @Test
    void aStrangerLearnsNothingAndTheApiKeepsItsProblems() {
        Html.get(Shop.DEMO, "stranger", "/projects/shop")
                .is(403)
                .says("needs the role viewer:shop")
                .omits("staging");
        Html.get(Shop.DEMO, "admin", "/api/v1/nowhere").reply().refused(404, "no such route");
    }

    @Test
    void theLoginPageExplainsItsFlags() {
        Client nobody = new Client(Shop.DEMO.url(), "", Map.of());
        Map.of("error", "did not sign you in", "throttled", "Too many attempts", "logout", "You are signed out")
                .forEach((flag, words) -> new Html(nobody, nobody.get("/login?" + flag))
                        .ok()
                        .says(words)
                        .omits("Sign out"));
    }

    @Test
    void previousLeadsBackPageByPage() {
        TestProject project = Service.shared().mirrored().withShop();
        project.apply(IntStream.range(100, 230)
                        .mapToObj(i -> terraform("db" + i, "{}"))
                        .collect(joining("---\n")))
                .committed();
        Html page = Html.get(project, "viewer", "/environments/dev/units?search=db")
                .says("Page 1")
                .omits("Previous");
        for (int number = 2; number <= 4; number++) {
            page = page.follow("afterPage=" + number);
        }
        page.says("db220", "Page 4 of 4 First page Previous")
                .follow("afterPage=3")
                .says("db180", "db219", "Page 3")
                .follow("afterPage=2")
                .says("db140", "db179", "Page 2 Previous");
    }
}
