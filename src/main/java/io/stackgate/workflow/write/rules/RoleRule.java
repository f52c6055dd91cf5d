package io.stackgate.workflow.write.rules;

import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Role;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.Write;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** The caller is a submitter for every partition that the write touches. */
@Component
@Order(10)
final class RoleRule implements Rule {
    @Override
    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return write.caller().whyNotSomewhere(Role.SUBMITTER, base.scope()).map(Objection::of);
    }

    @Override
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        EnvironmentState base = checked.base();
        return checked.partitions().entrySet().stream()
                .flatMap(touched -> checked
                        .write()
                        .caller()
                        .whyNot(
                                Role.SUBMITTER,
                                base.scope().inPartition(touched.getKey().orElse(null)))
                        .map(forbidden -> forbidden.about(touched.getValue() + " would change, and is in "
                                + touched.getKey()
                                        .map(name -> "the partition '" + name + "'")
                                        .orElse("no partition")))
                        .stream())
                .findFirst()
                .map(Objection::of);
    }
}
