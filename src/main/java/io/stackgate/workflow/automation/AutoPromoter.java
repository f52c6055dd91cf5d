package io.stackgate.workflow.automation;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.ControlLog;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.policy.Policy;
import io.stackgate.workflow.write.proof.ProvingUnits;
import io.stackgate.workflow.write.proof.SoakTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Decides when an auto-promotion is worth trying. While nothing has moved, a look compares a few revisions and ends. */
@Component
public final class AutoPromoter {
    private static final Logger LOG = LoggerFactory.getLogger(AutoPromoter.class);
    private static final Duration RETRY = Duration.ofMinutes(1);

    private final Projects projects;
    private final AutoPromotions promotions;
    private final Clock clock;
    private final SteadyClock steady;
    private final Map<Rule, Attempt> attempts = new ConcurrentHashMap<>();
    private final BackgroundTask looking = new BackgroundTask("Auto-promotion", this::look);

    private record Rule(Project project, String environment, Policy.AutoPromotion promotion) {}

    /**
     * A rule's last attempt. It is not repeated before one of the things that it depended on has changed, or its time has come.
     *
     * @param refusal null if it has left nothing to do
     */
    private record Attempt(
            List<?> inputs, Instant retryAt, @Nullable String refusal) {}

    AutoPromoter(Projects projects, AutoPromotions promotions, Clock clock, SteadyClock steady) {
        this.steady = steady;
        this.projects = projects;
        this.promotions = promotions;
        this.clock = clock;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void lookAtAll() {
        projects.spread(looking::request);
    }

    /** The {@link ProjectPoller} takes a project into use, also one that nobody has asked about since the start. */
    public void look(Project project) {
        if (project.settings().worker() || project.firstSeen().isEmpty()) {
            return;
        }
        Set<Rule> rules = new HashSet<>();
        for (EnvironmentState target : project.recent().environments()) {
            for (Policy.AutoPromotion promotion : target.environment().policy().autoPromotions()) {
                Rule rule = new Rule(project, target.name(), promotion);
                rules.add(rule);
                consider(rule, target);
            }
        }
        attempts.keySet().removeIf(rule -> rule.project.equals(project) && !rules.contains(rule));
    }

    /** Why a rule does not promote, as far as this instance has found out. */
    Optional<String> obstacle(EnvironmentState target, Policy.AutoPromotion promotion) {
        return promotions
                .pause(target, promotion)
                .or(() -> Optional.ofNullable(attempts.get(new Rule(target.project(), target.name(), promotion)))
                        .map(Attempt::refusal));
    }

    private void consider(Rule rule, EnvironmentState target) {
        Attempt last = attempts.get(rule);
        if (promotions.pause(target, rule.promotion).isPresent()) {
            return;
        }
        if (last != null
                && steady.now().isBefore(last.retryAt)
                && last.inputs.equals(inputs(rule, target, last.refusal != null))) {
            return;
        }
        try {
            if (promotions.isNews(
                    ProvingUnits.whole(target.snapshot().environment(rule.promotion.from())), target, rule.promotion)) {
                promotions
                        .promote(rule.project, rule.environment, rule.promotion)
                        .ifPresent(result -> LOG.info(
                                "Auto-promotion from {} to {}/{}: {}",
                                rule.promotion.from(),
                                rule.project.name(),
                                rule.environment,
                                result.outcome()));
            }
            attempts.put(rule, new Attempt(inputs(rule, target, false), Instant.MAX, null));
        } catch (Problem refused) {
            String why = refused.explanation().orElseGet(() -> Wording.list(refused.faults()));
            attempts.put(rule, new Attempt(inputs(rule, target, true), retryAt(refused), why));
            if (!Set.of(ErrorCode.NOT_READY, ErrorCode.UNPROVEN, ErrorCode.FROZEN)
                            .contains(refused.code())
                    && (last == null || !why.equals(last.refusal))) {
                LOG.warn(
                        "Auto-promotion from {} to {}/{} was refused: {}",
                        rule.promotion.from(),
                        rule.project.name(),
                        rule.environment,
                        Wording.oneLine(refused.detail()));
            }
        }
    }

    /** A refusal may also be cured by new files, a new Policy or a change in the target. */
    private List<?> inputs(Rule rule, EnvironmentState target, boolean refused) {
        Snapshot snapshot = target.snapshot();
        return List.of(
                new Faults()
                        .attempt(() -> snapshot.environment(rule.promotion.from()))
                        .map(source -> List.of(
                                source.desiredRevision(),
                                source.observedRevision(),
                                source.observed().outcomes().id())),
                new ControlLog(target).read(),
                promotions.isStale(target, rule.promotion),
                refused
                        ? List.of(snapshot.sourceHead(), target.desiredRevision(), target.observedRevision())
                        : List.of());
    }

    private Instant retryAt(Problem refused) {
        if (refused.members() instanceof SoakTime.Pending soaking) {
            return steady.now().plus(Duration.between(clock.instant(), soaking.readyAt()));
        }
        boolean passing = refused.code().isTransient()
                || Set.of(ErrorCode.LEASED, ErrorCode.FROZEN, ErrorCode.DAMAGED_STATE)
                        .contains(refused.code());
        return passing ? steady.now().plus(RETRY) : Instant.MAX;
    }
}
