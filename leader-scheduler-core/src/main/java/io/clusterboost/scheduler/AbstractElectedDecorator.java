package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.fires.AbstractScheduleManager;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.EmbeddedValueResolverAware;
import org.springframework.util.Assert;
import org.springframework.util.StringValueResolver;

/** What the decorators share: an election, whose schedules they feed and control, and a default catch-up time. */
public abstract class AbstractElectedDecorator extends AbstractScheduleManager
        implements InitializingBean, DisposableBean, EmbeddedValueResolverAware {

    private @Nullable LeaderElection leaderElection;
    private @Nullable ElectionSchedules schedules;
    private Gating gating;

    AbstractElectedDecorator(@Nullable LeaderElection leaderElection) {
        this.leaderElection = leaderElection;
        this.gating = Gating.DEFAULT;
    }

    public synchronized void setLeaderElection(LeaderElection leaderElection) {
        this.leaderElection = leaderElection;
    }

    /** How late a fire may start, unless its task says otherwise. Defaults to 10 minutes. */
    public void setCatchUp(Duration catchUp) {
        gating = gating.withCatchUp(catchUp);
    }

    @Override
    public void setEmbeddedValueResolver(StringValueResolver resolver) {
        gating = gating.withPlaceholders(text -> Objects.requireNonNullElse(resolver.resolveStringValue(text), ""));
    }

    @Override
    public void afterPropertiesSet() {
        schedules();
    }

    @Override
    public synchronized void destroy() {
        if (schedules != null) {
            schedules.release();
        }
    }

    Gating gating() {
        return gating;
    }

    synchronized ElectionSchedules schedules() {
        if (schedules == null) {
            Assert.state(
                    leaderElection != null, () -> getClass().getSimpleName() + " needs its leaderElection property");
            schedules = ElectionSchedules.of(leaderElection);
        }
        return schedules;
    }

    @Override
    protected final List<ElectionSchedules> targets() {
        return List.of(schedules());
    }
}
