package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.jdbc.internal.connections.LeaseDataSource;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.jdbc.DatabaseClaims;
import io.clusterboost.scheduler.internal.support.Names;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanNameAware;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;

/** Finds the schedules of a Boot application. An election that brings no store gets one in the data source, if any. */
public final class BootSchedules implements SmartLifecycle, BeanNameAware, DisposableBean {

    private final ConfigurableApplicationContext context;
    private final @Nullable DatabaseClaims claims;
    private final ElectionSchedules schedules;
    private final boolean electedElsewhere;
    private final boolean candidate;
    private String beanName = "";
    private volatile boolean running;

    public BootSchedules(LeaderElection election, LeaderProperties properties, ConfigurableApplicationContext context) {
        this.context = context;
        this.candidate = properties.candidate();
        String name = Objects.requireNonNullElseGet(properties.name(), () -> Names.ofApplication(context));
        this.electedElsewhere = election.getSchedules().isEmpty();
        this.claims = !electedElsewhere
                ? null
                : LeaseDataSource.origin(context)
                        .map(database -> new DatabaseClaims(election, Names.fit(name), database, properties.lease()))
                        .orElse(null);
        this.schedules = claims == null ? ElectionSchedules.of(election) : claims.schedules();
    }

    public ElectionSchedules schedules() {
        return schedules;
    }

    @Override
    public void setBeanName(String beanName) {
        this.beanName = beanName;
    }

    @Override
    public void start() {
        if (claims != null) {
            ShutdownOrder.destroyAfterSchedulers(beanName, context.getBeanFactory());
            claims.start();
        }
        if (electedElsewhere) {
            schedules.setCandidate(candidate);
        }
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        if (electedElsewhere) {
            schedules.setCandidate(false);
            schedules.flush();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void destroy() {
        if (claims != null) {
            claims.close();
        } else {
            schedules.release();
        }
    }
}
