package io.stackgate.query.audit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.WriteBlackout;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the commits of one kind of branch read as events. */
sealed interface AuditSource {
    /** Who did what where. There are many, so their texts are shared. */
    record Deed(AuditEvent.Type type, String person, String personId, String environment) {
        public Deed {
            person = person.intern();
            personId = personId.intern();
            environment = environment.intern();
        }

        static Deed of(AuditEvent.Type type, Commit commit, String environment) {
            return new Deed(
                    type,
                    commit.author().name(),
                    commit.message().trailer("Requested-By").orElse(""),
                    environment);
        }
    }

    /** The words of an event. */
    record Details(
            String summary,
            @Nullable String reason,
            @Nullable String change) {}

    List<Deed> deeds(Snapshot snapshot, Commit commit);

    /** Whether a commit that the service has not signed has any effect there. */
    boolean countsUnsigned();

    default Instant timeOf(Snapshot snapshot, Commit commit) {
        return commit.time();
    }

    default Details details(Snapshot snapshot, Commit commit, AuditEvent.Type type) {
        return new Details(commit.message().subject(), commit.message().body(), null);
    }

    Set<String> resources(Snapshot snapshot, Commit commit);

    /** Those of the project's branches that record events. A desired branch still counts when its environment is gone. */
    static Map<String, AuditSource> in(Snapshot snapshot) {
        Map<String, AuditSource> sources = new HashMap<>(Map.of(
                SignedBranches.CHANGES,
                new Reviewing(),
                SignedBranches.FLEETS,
                new Intervening("", false),
                SignedBranches.ACCEPTANCES,
                new Intervening("", false)));
        BiConsumer<String, Function<String, AuditSource>> below = (prefix, source) -> snapshot.refs()
                .branches(prefix)
                .keySet()
                .forEach(branch -> sources.put(
                        branch, source.apply(branch.substring(prefix.length()).split("\\.", 2)[0])));
        below.accept("gitopsctr/desired/", Writing::new);
        below.accept(SignedBranches.CONTROLS, environment -> new Intervening(environment, false));
        below.accept("stackgate/outcomes/", environment -> new Intervening(environment, true));
        new Faults()
                .check(() -> snapshot.controls()
                        .declared()
                        .forEach(
                                environment -> sources.put(environment.desiredRef(), new Writing(environment.name()))));
        sources.keySet().removeIf(branch -> snapshot.refs().branch(branch).isEmpty());
        return sources;
    }

    private static Set<String> between(Tree before, Tree after) {
        return Stream.of("stacks", "units")
                .flatMap(folder -> before.subtree(folder).changedPaths(after.subtree(folder)).stream())
                .map(path -> path.split("[/.]", 2)[0])
                .collect(toSet());
    }

    /** A desired branch. */
    record Writing(String environment) implements AuditSource {
        @Override
        public List<Deed> deeds(Snapshot snapshot, Commit commit) {
            CommitMessage message = commit.message();
            if (message.trailer(Trailers.OPERATION).isEmpty()
                    && snapshot
                            .tree(commit.firstParent())
                            .changedPaths(snapshot.objects().tree(commit.revision()))
                            .stream()
                            .allMatch(path -> path.matches("\\.gitopsctr/effect-leases/.*|environment\\.\\w+"))) {
                return List.of();
            }
            List<Deed> deeds = new ArrayList<>();
            Map.of(
                            Trailers.ROLLBACK_TO,
                            AuditEvent.Type.ROLLBACK,
                            Trailers.ALLOW_UNPROVEN,
                            AuditEvent.Type.HOTFIX,
                            Trailers.TAKES_OVER,
                            AuditEvent.Type.TAKE_OVER)
                    .forEach((trailer, type) -> message.trailer(trailer)
                            .ifPresent(unused -> deeds.add(Deed.of(type, commit, environment))));
            deeds.sort(comparing(Deed::type));
            if (deeds.isEmpty()) {
                deeds.add(Deed.of(AuditEvent.Type.WRITE, commit, environment));
            }
            message.trailer(Trailers.FREEZE_OVERRIDE_BY)
                    .ifPresent(id -> deeds.add(
                            0,
                            new Deed(
                                    AuditEvent.Type.OVERRIDE,
                                    id.equals(deeds.get(0).personId)
                                            ? commit.author().name()
                                            : id.replaceFirst(".*[:#]", ""),
                                    id,
                                    environment)));
            return deeds;
        }

        @Override
        public boolean countsUnsigned() {
            return true;
        }

        /** A candidate lands as the commit that was proposed, and so bears an earlier date. */
        @Override
        public Instant timeOf(Snapshot snapshot, Commit commit) {
            return commit.message()
                    .trailer(Trailers.CHANGE)
                    .flatMap(unused -> new ChangeLog(snapshot).landedBy(commit))
                    .map(ChangeRecord::ending)
                    .map(ChangeRecord.Ending::time)
                    .orElse(commit.time());
        }

        @Override
        public Details details(Snapshot snapshot, Commit commit, AuditEvent.Type type) {
            CommitMessage message = commit.message();
            Optional<String> own = type == AuditEvent.Type.HOTFIX
                    ? message.trailer(Trailers.ALLOW_UNPROVEN)
                    : type == AuditEvent.Type.OVERRIDE ? message.trailer(Trailers.FREEZE_OVERRIDE) : Optional.empty();
            return new Details(
                    message.subject(),
                    own.orElse(message.body()),
                    message.trailer(Trailers.CHANGE)
                            .filter(id -> id.matches("\\d+"))
                            .orElse(null));
        }

        @Override
        public Set<String> resources(Snapshot snapshot, Commit commit) {
            return between(
                    snapshot.tree(commit.firstParent()), snapshot.objects().tree(commit.revision()));
        }
    }

    /** The branch of Changes. */
    record Reviewing() implements AuditSource {
        private static final Pattern SUBJECT = Pattern.compile("(.+) Change (\\d+) in (\\S+)");
        private static final Map<String, AuditEvent.Type> TYPES = Map.of(
                "Approve",
                AuditEvent.Type.APPROVE,
                "Override the freeze for",
                AuditEvent.Type.OVERRIDE,
                "Mark as landed:",
                AuditEvent.Type.LAND,
                "Mark as rejected:",
                AuditEvent.Type.REJECT,
                "Mark as withdrawn:",
                AuditEvent.Type.WITHDRAW,
                "Mark as bypassed:",
                AuditEvent.Type.BYPASS,
                "Propose",
                AuditEvent.Type.PROPOSE,
                "Refresh",
                AuditEvent.Type.PROPOSE,
                "Repeat",
                AuditEvent.Type.PROPOSE);

        @Override
        public List<Deed> deeds(Snapshot snapshot, Commit commit) {
            Matcher subject = SUBJECT.matcher(commit.message().subject());
            AuditEvent.Type type = subject.matches() ? TYPES.get(subject.group(1)) : null;
            return type == null ? List.of() : List.of(Deed.of(type, commit, subject.group(3)));
        }

        @Override
        public boolean countsUnsigned() {
            return false;
        }

        @Override
        public Details details(Snapshot snapshot, Commit commit, AuditEvent.Type type) {
            return recordIn(snapshot, commit)
                    .map(change -> new Details(
                            change.proposal().subject(),
                            switch (type) {
                                case APPROVE, REJECT ->
                                    change.reviews().stream()
                                            .reduce((earlier, later) -> later)
                                            .map(ChangeRecord.Review::comment)
                                            .orElse(null);
                                case OVERRIDE ->
                                    Optional.ofNullable(change.freezeOverride())
                                            .map(WriteBlackout.Waiver::reason)
                                            .orElse(null);
                                case PROPOSE -> change.message();
                                default ->
                                    Optional.ofNullable(change.ending())
                                            .map(ChangeRecord.Ending::comment)
                                            .orElse(null);
                            },
                            Integer.toString(change.id())))
                    .orElseGet(() -> AuditSource.super.details(snapshot, commit, type));
        }

        @Override
        public Set<String> resources(Snapshot snapshot, Commit commit) {
            return recordIn(snapshot, commit)
                    .map(ChangeRecord::proposal)
                    .map(proposal -> between(
                            snapshot.objects().tree(proposal.base()),
                            snapshot.objects().tree(proposal.revision())))
                    .orElse(Set.of());
        }

        /** As that commit has left it. */
        private static Optional<ChangeRecord> recordIn(Snapshot snapshot, Commit commit) {
            return ChangeLog.recordIn(
                    snapshot.objects().tree(commit.revision()),
                    snapshot.project().catalog(),
                    SUBJECT.matcher(commit.message().subject()).replaceFirst("$2"));
        }
    }

    /** A branch of controls, outcomes, fleets or acceptances. A worker writes outcomes with a key of its own. */
    record Intervening(String environment, boolean countsUnsigned) implements AuditSource {
        private static final Pattern UNIT = Pattern.compile("(?:Take over the fields of|Let) ([^/ ]+).*");
        private static final Map<String, AuditEvent.Type> TYPES = Map.of(
                "Stop",
                AuditEvent.Type.STOP,
                "Resume",
                AuditEvent.Type.RESUME,
                "Take over",
                AuditEvent.Type.TAKE_OVER,
                "Let",
                AuditEvent.Type.RECOVER,
                "Accept",
                AuditEvent.Type.RECOVER);

        @Override
        public List<Deed> deeds(Snapshot snapshot, Commit commit) {
            return TYPES.entrySet().stream()
                    .filter(type -> commit.message().subject().startsWith(type.getKey() + " "))
                    .map(type -> Deed.of(type.getValue(), commit, environment))
                    .toList();
        }

        @Override
        public Set<String> resources(Snapshot snapshot, Commit commit) {
            return UNIT.matcher(commit.message().subject())
                    .results()
                    .map(found -> found.group(1))
                    .collect(toSet());
        }
    }
}
