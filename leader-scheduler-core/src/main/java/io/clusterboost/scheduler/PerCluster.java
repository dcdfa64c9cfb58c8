package io.clusterboost.scheduler;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fires a {@code @Scheduled} method, the methods of a class, or a Quartz job once per cluster. That is the default, so
 * the annotation is needed only with {@code leader.mode=opt-in}, or for its settings.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface PerCluster {

    /** On a method or job, replaces the default name, so that the task's record outlives a renaming. */
    String name() default "";

    /** How late a fire may start, such as {@code 2h}. Takes placeholders. Defaults to {@code leader.catch-up}. */
    String catchUp() default "";

    /** Runs the same instant again, twice at most, if its node dies during the run. */
    boolean repeatAfterCrash() default false;

    /** Interrupts a run when its node stops leading. */
    boolean interruptOnLeadershipLoss() default false;
}
