package io.stackgate.server.web.review;

import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.ChangeAction;
import io.stackgate.workflow.review.ChangeState;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that can be done with a Change.
 *
 * @param whyNot null if this caller can do it now
 */
record ReviewButton(
        ChangeAction action,
        String label,
        String style,
        @Nullable String whyNot) {
    static List<ReviewButton> of(Change change) {
        return Arrays.stream(ChangeAction.values())
                .map(action -> {
                    String whyNot = change.unavailable().get(action.toString());
                    return switch (action) {
                        case APPROVE -> new ReviewButton(action, "Approve", "primary", whyNot);
                        case REJECT -> new ReviewButton(action, "Reject", "danger", whyNot);
                        case WITHDRAW -> new ReviewButton(action, "Withdraw", "", whyNot);
                        case REFRESH ->
                            new ReviewButton(
                                    action, "Refresh", change.state() == ChangeState.STALE ? "primary" : "", whyNot);
                    };
                })
                .toList();
    }
}
