package io.clusterboost.steps.internal.definition;

import io.clusterboost.jdbc.internal.connections.SessionZone;
import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.SealedTerms;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.output.Target;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.writers.internal.effects.Destination;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The terms of a step as one node states them for one execution, and how they are kept with a plan. Thread-safe. */
public final class StepTerms {

    private static final String TERMS = "terms";
    private static final String JVM_ZONE = "zone";
    private static final String CLOCK = "clock";
    private static final String SESSION_ZONE = "session-zone";

    private final Source<?> source;
    private final Destination destination;
    private final Sql target;
    private final Terms own;
    private final Map<String, Terms> bySettings = new ConcurrentHashMap<>();

    StepTerms(Source<?> source, Destination destination, Target target, List<Total> totals, Terms ofStages) {
        this.source = source;
        this.destination = destination;
        this.target = target.sql();
        this.own = destination
                .terms()
                .and(ofStages)
                .withFixed(
                        "the target's session variables",
                        ThreadRouting.variables(target.sql().dataSource(), ""))
                .withFixed("the tenant", target.tenant())
                .with("the step's totals", totals.stream().map(Total::name).collect(Collectors.toSet()));
    }

    public Destination destination() {
        return destination;
    }

    /** The facts with this node's terms in place of any others. */
    public PlanFacts sealedInto(PlanFacts facts, String settings) {
        return facts.with(TERMS, SealedTerms.of(stated(settings)).encode());
    }

    public PlanFacts withZones(PlanFacts facts) {
        return facts.with(JVM_ZONE, ZoneId.systemDefault().getId()).with(SESSION_ZONE, SessionZone.of(target));
    }

    public PlanFacts withClock(PlanFacts facts) {
        return facts.with(CLOCK, target.dialect().surroundings().now(target).toString());
    }

    public static Optional<Instant> clock(PlanFacts facts) {
        return facts.find(CLOCK).map(Instant::parse);
    }

    public static Optional<SealedTerms> sealedIn(PlanFacts facts) {
        return facts.find(TERMS).map(SealedTerms::decode);
    }

    public static ZoneId jvmZone(PlanFacts facts) {
        return facts.find(JVM_ZONE).map(ZoneId::of).orElseGet(ZoneId::systemDefault);
    }

    /** Empty where this node's sessions are in the run's zone anyway. */
    public Optional<SessionZone> sessionZone(PlanFacts facts) {
        return SessionZone.toward(facts.find(SESSION_ZONE).orElse(""), target);
    }

    /** Empty if this node agrees, or the plan has no terms. Call only where the source sees no obstacle. */
    public Optional<SealedTerms.Change> changeSince(RunStore.StoredPlan plan) {
        return sealedIn(plan.facts())
                .map(terms -> terms.changeTo(stated(plan.settings())))
                .filter(SealedTerms.Change::exists);
    }

    /** Why this node must take no part in the run. A plan that has no terms gets this node's. */
    public Optional<String> objection(RunStore runs, String runId, RunStore.StoredPlan plan) {
        return source.obstacle(plan.settings()).or(() -> {
            if (sealedIn(plan.facts()).isEmpty()) {
                runs.offerFacts(runId, sealedInto(plan.facts(), plan.settings()));
                return runs.plan(runId).flatMap(this::difference);
            }
            return difference(plan);
        });
    }

    private Optional<String> difference(RunStore.StoredPlan plan) {
        return changeSince(plan).map(change -> "it differs from the run in " + change.describe());
    }

    private Terms stated(String settings) {
        return bySettings.computeIfAbsent(
                settings, planned -> source.terms(planned).and(own));
    }
}
