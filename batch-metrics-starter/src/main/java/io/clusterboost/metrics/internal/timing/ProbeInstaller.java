package io.clusterboost.metrics.internal.timing;

import io.micrometer.observation.ObservationRegistry;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.MethodBeforeAdvice;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.batch.core.job.AbstractJob;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.step.item.ChunkOrientedStep;
import org.springframework.batch.core.step.tasklet.TaskletStep;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.support.ScopeNotActiveException;

/**
 * Attaches a {@link ChunkProbe} to each step that is a bean, to the steps inside a job that is one, and to those of a job
 * built at run time when it reaches the {@link JobOperator}.
 */
public final class ProbeInstaller implements BeanPostProcessor {

    private static final Log log = LogFactory.getLog(ProbeInstaller.class);

    private final Set<Object> attached = Collections.newSetFromMap(new WeakHashMap<>());
    private final Supplier<ObservationRegistry> observations;

    /** The registry is looked up late, since a post-processor must not cause other beans to be created early. */
    public ProbeInstaller(Supplier<ObservationRegistry> observations) {
        this.observations = observations;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof JobOperator && bean instanceof Advised operator && !operator.isFrozen()) {
            operator.addAdvice(0, (MethodBeforeAdvice) (method, arguments, target) ->
                    Arrays.stream(arguments).filter(Job.class::isInstance).forEach(this::attach));
        }
        attach(bean);
        return bean;
    }

    private void attach(@Nullable Object candidate) {
        if (candidate instanceof Advised) {
            attach(AopProxyUtils.getSingletonTarget(candidate));
        } else if (candidate instanceof AbstractJob job) {
            attachToSteps(job);
        } else if (candidate instanceof ChunkOrientedStep<?, ?> step) {
            once(step, () -> ChunkProbe.attachTo(step, observations));
        } else if (candidate instanceof TaskletStep step) {
            once(step, () -> ChunkProbe.attachTo(step, observations));
        }
    }

    private void attachToSteps(AbstractJob job) {
        try {
            job.getStepNames().forEach(name -> attach(job.getStep(name)));
        } catch (ScopeNotActiveException scoped) {
            // Such a step cannot even tell its name before the job runs. It comes through here as a bean then.
            log.debug("Job " + job.getName() + " has a job-scoped step, so only the steps that are beans are timed");
        }
    }

    private synchronized void once(Object target, Runnable attachment) {
        if (attached.add(target)) {
            attachment.run();
        }
    }
}
