package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.PerCluster;
import io.clusterboost.scheduler.PerNode;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import java.lang.reflect.AnnotatedElement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.Assert;
import org.springframework.util.PatternMatchUtils;

/**
 * Decides which tasks fire once per cluster, and with which settings.
 *
 * @param optIn whether only what is annotated or named does
 * @param perNode patterns for the names of tasks that stay on every node, whatever their annotations say
 */
public record Gating(boolean optIn, Duration catchUp, List<String> perNode, UnaryOperator<String> placeholders) {

    public static final Gating DEFAULT = new Gating(false, Duration.ofMinutes(10), List.of(), UnaryOperator.identity());

    public Gating {
        Assert.isTrue(!catchUp.isNegative(), () -> "The catch-up time must not be negative, but is " + catchUp);
    }

    public Gating withCatchUp(Duration time) {
        return new Gating(optIn, time, perNode, placeholders);
    }

    public Gating withPlaceholders(UnaryOperator<String> resolver) {
        return new Gating(optIn, catchUp, perNode, resolver);
    }

    public Gating withoutOptIn() {
        return new Gating(false, catchUp, perNode, placeholders);
    }

    /**
     * Empty for a per-node task.
     *
     * @param places where annotations are looked for, the task's own first; the first that has one decides
     */
    public Optional<TaskOptions> optionsFor(String name, List<AnnotatedElement> places) {
        if (PatternMatchUtils.simpleMatch(perNode.toArray(String[]::new), name)) {
            return Optional.empty();
        }
        for (AnnotatedElement place : places) {
            PerCluster perCluster = AnnotatedElementUtils.findMergedAnnotation(place, PerCluster.class);
            if (AnnotatedElementUtils.hasAnnotation(place, PerNode.class)) {
                Assert.state(perCluster == null, () -> place + " has both @PerNode and @PerCluster. Keep one.");
                return Optional.empty();
            }
            if (perCluster != null) {
                return Optional.of(new TaskOptions(
                        place.equals(places.get(0)) ? placeholders.apply(perCluster.name()) : "",
                        catchUp(perCluster, place),
                        perCluster.repeatAfterCrash(),
                        perCluster.interruptOnLeadershipLoss()));
            }
        }
        return optIn ? Optional.empty() : Optional.of(new TaskOptions("", catchUp, false, false));
    }

    private Duration catchUp(PerCluster annotation, AnnotatedElement place) {
        String text = placeholders.apply(annotation.catchUp());
        try {
            return text.isEmpty()
                    ? catchUp
                    : withCatchUp(DurationStyle.detectAndParse(text)).catchUp();
        } catch (IllegalArgumentException invalid) {
            throw new IllegalStateException(
                    "The catchUp of %s is '%s'. Give a time such as 30s or 2h.".formatted(place, text), invalid);
        }
    }
}
