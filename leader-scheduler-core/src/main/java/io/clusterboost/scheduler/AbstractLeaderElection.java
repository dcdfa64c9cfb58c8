package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.boot.ShutdownOrder;
import io.clusterboost.scheduler.internal.election.Candidacy;
import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.election.Lease;
import io.clusterboost.scheduler.internal.support.Names;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanNameAware;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationContextAware;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.util.Assert;

/**
 * What the built-in elections share. As a bean, an election starts and stops with its context. Otherwise call
 * {@link #start()} and {@link #close()}. Set its properties before either. Thread-safe from then on.
 */
public abstract class AbstractLeaderElection
        implements LeaderElection,
                SmartLifecycle,
                AutoCloseable,
                DisposableBean,
                BeanNameAware,
                ApplicationContextAware,
                ApplicationListener<ContextRefreshedEvent> {

    private final Lease lease = new Lease(System::nanoTime);
    private String nodeName = Names.ofThisNode();
    private boolean candidate = true;
    private @Nullable String name;
    private @Nullable String beanName;
    private @Nullable ApplicationContext context;
    private volatile @Nullable Candidacy candidacy;
    private volatile boolean closed;

    AbstractLeaderElection() {}

    abstract Contest newContest(Contest.Entrant entrant);

    /** Nodes that use the same name and store elect one leader. Defaults to the application's name. */
    public void setName(String name) {
        this.name = Names.checked("The election's name", name);
    }

    /** Defaults to the host, the process id and a random suffix. */
    public void setNodeName(String nodeName) {
        this.nodeName = Names.checked("The node's name", nodeName);
    }

    /** With false, this node can see and control the schedules but never leads. */
    public void setCandidate(boolean candidate) {
        this.candidate = candidate;
    }

    @Override
    public String getNodeName() {
        return nodeName;
    }

    @Override
    public OptionalLong getTerm() {
        return lease.term();
    }

    @Override
    public void relinquishLeadership() {
        candidacy().relinquish();
    }

    @Override
    public Map<String, Boolean> getParticipants() {
        return candidacy().participants();
    }

    @Override
    public Optional<ClusterSchedules> getSchedules() {
        return Optional.of(candidacy().schedules());
    }

    @Override
    public void setBeanName(String beanName) {
        this.beanName = beanName;
    }

    @Override
    public void setApplicationContext(ApplicationContext context) {
        this.context = context;
    }

    /** An inner bean gets no lifecycle calls. */
    @Override
    public void onApplicationEvent(ContextRefreshedEvent event) {
        if (event.getApplicationContext().equals(context) && !isRunning()) {
            start();
        }
    }

    @Override
    public void start() {
        Assert.state(!closed, "The election is closed");
        if (context instanceof ConfigurableApplicationContext configurable && beanName != null) {
            ShutdownOrder.destroyAfterSchedulers(beanName, configurable.getBeanFactory());
        }
        candidacy().stand(candidate);
    }

    @Override
    public void stop() {
        if (isRunning()) {
            candidacy().standDown();
        }
    }

    @Override
    public boolean isRunning() {
        Candidacy current = candidacy;
        return current != null && current.isStanding();
    }

    @Override
    public void close() {
        stop();
        Candidacy current = candidacy;
        if (current != null && !closed) {
            closed = true;
            current.close();
        }
    }

    @Override
    public void destroy() {
        close();
    }

    private synchronized Candidacy candidacy() {
        Candidacy current = candidacy;
        if (current == null) {
            String election = name != null ? name : Names.fit(Names.ofApplication(context));
            current = new Candidacy(this, election, lease, this::newContest, context != null ? context : event -> {});
            candidacy = current;
        }
        return current;
    }
}
