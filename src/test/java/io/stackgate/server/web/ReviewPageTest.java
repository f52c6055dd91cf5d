package io.stackgate.server.web;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.plain;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.TestProject;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReviewPageTest {
    private final TestProject project = Shop.withOpenChange("More replicas for the sale");

    private Html press(String user, String button, String comment) {
        return Html.post(
                project, user, "/changes/2/" + button, "revision", Shop.candidate(project), "comment", comment);
    }

    @Test
    void itSaysWhatChangesAndLandsOnApproval() {
        Html.get(project, "first", "/changes/2")
                .says(
                        "web/web: image 1.4 to 1.5, replicas 2 to 6",
                        "Deployment web",
                        "- replicas: 2",
                        "+ replicas: 6",
                        "Evidence in dev web/web Materialized",
                        "Desired in dev " + project.desired("dev").substring(0, 7),
                        "It needs 1 approval, and has 0.");
        press("first", "approve", "Looks right")
                .followRedirect()
                .says("Landed in prod", "first approved", "Looks right")
                .omits("Withdraw");
        assertThat(project.desired("prod")).isEqualTo(Shop.candidate(project));
    }

    @Test
    void aButtonThatCannotBeUsedSaysWhyAndIsRefusedAllTheSame() {
        Html.get(project, "author", "/changes/2").says("Approve You submitted this Change");
        Html.get(project, "viewer", "/changes/2")
                .says("Approve This needs the role reviewer:", "Withdraw Only its submitter");
        Html.get(project, "shop-reviewer", "/changes/2").says("which shop-reviewer does not have");
        press("viewer", "approve", "my words").is(403).says("my words");
        press("first", "approve", "x".repeat(10_001)).is(400).says("Shorten it");
        assertThat(project.api().get("changes/2").each("/reviews", "/verdict")).isEmpty();
    }

    @Test
    void itIsRejectedWithAComment() {
        press("first", "reject", "Not before Monday").followRedirect().says("Rejected by first", "Not before Monday");
        press("author", "withdraw", "").is(409).says("This Change is rejected");
    }

    @Test
    void itIsWithdrawnWithAComment() {
        Html.get(project, "author", "").ok().open("/").says("Your open Changes");
        press("author", "withdraw", "Wrong build").followRedirect().says("Withdrawn by author", "Wrong build");
    }

    @Test
    void aCandidateThatIsReplacedWhileItIsReadCannotBeApproved() {
        String seen = Shop.candidate(project);
        Html reading = Html.get(project, "first", "/changes/2").says("Approve");
        Shop.overtake(project);
        reading.update().ok().says("Approve This Change is stale");
        press("author", "refresh", "").followRedirect().says("image 1.4.1 to 1.5");

        reading.update().ok().says("has a new candidate since you opened it").omits("Approve");
        Html.post(project, "first", "/changes/2/approve", "revision", seen)
                .is(409)
                .says("Read its diff again first");
        assertThat(project.api().get("changes/2").at("/state")).isEqualTo("open");
    }

    @Test
    void aLargeObjectIsLoadedOnDemandAndCanBeReadWhole() {
        String data = IntStream.range(0, 6000)
                .mapToObj(i -> "  key" + i + ": " + "value ".repeat(6) + i + "\n")
                .collect(joining());
        project.commit("large/map.yaml", configMap("large") + "data:\n" + data);
        String id =
                project.applyTo("prod", "", plain("large", "large")).proposed().at("/change");

        Html diff = Html.get(project, "first", "/changes/" + id)
                .says("its diff loads when you open it")
                .omits("key0")
                .follow("resource=units%2Flarge")
                .says("key0", "more lines not shown")
                .omits("key5999");
        assertThat(diff.open(diff.links().stream()
                                .filter(link -> link.endsWith("raw=true"))
                                .findFirst()
                                .orElseThrow())
                        .reply()
                        .text())
                .contains("key5999");
    }

    @Test
    void homeListsItOnlyForThoseWhoseApprovalCountsAndTellsItsSubmitterOfARejection() {
        String link = "/projects/" + project.name() + "/changes/2";
        project.commit(Documents.policy("prod", "{approvals: [{required: 1, groups: [sre]}]}"));
        assertThat(Html.get(project, "first", "").open("/").links()).contains(link);
        assertThat(Html.get(project, "admin", "").open("/").links()).doesNotContain(link);

        press("first", "reject", "Not in " + project.name()).followRedirect();
        Html.get(project, "author", "")
                .open("/")
                .says("Your Changes that did not land", "Rejected by first just now Not in " + project.name());
        assertThat(Html.get(project, "first", "").open("/").links()).doesNotContain(link);
    }

    @Test
    void aCommentThatComesTooLateIsHandedBack() {
        press("first", "approve", "").followRedirect();
        press("second", "reject", "It breaks checkout").is(409).says("not recorded It breaks checkout");
    }
}
