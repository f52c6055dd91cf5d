package io.stackgate.server.web.environment;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.diff.Action;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.query.ListedDocument;
import io.stackgate.server.web.page.Badge;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A StackTemplate, Receipt or Artifact in a list. */
record DocumentRow(
        ResourceId id,
        Badge state,
        String kind,
        String detail,
        @Nullable String partition) {
    static DocumentRow of(ListedDocument listed) {
        JsonNode document = listed.documentOrEmpty();
        String partition = listed.partition().orElse(null);
        if (listed.id().family() == Family.STACK_TEMPLATE) {
            int stacks = listed.state()
                    .desired()
                    .query(IndexQuery.stacksOf(listed.id().name()), Set::size);
            Badge state = document.path("metadata").has("deletion")
                    ? Badge.of(Action.DELETING)
                    : new Badge("good", "check", "Active");
            return new DocumentRow(
                    listed.id(),
                    state,
                    Wording.list(document.at("/spec/unitTemplates").propertyNames()),
                    Wording.count(stacks, "Stack"),
                    partition);
        }
        boolean receipt = listed.id().family() == Family.RECEIPT;
        return new DocumentRow(
                listed.id(),
                Badge.of(listed.freshness()),
                Nodes.text(document.at(receipt ? "/spec/subject/kind" : "/kind")),
                Wording.list(
                        receipt
                                ? document.at("/status/artifacts").propertyNames()
                                : document.findValuesAsString("uri")),
                partition);
    }
}
