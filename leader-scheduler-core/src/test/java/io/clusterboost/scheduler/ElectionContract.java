package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.test.TcpProxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** What every election promises, tried against a real server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ElectionContract {

    static final Duration LEASE = Duration.ofSeconds(2);

    record Contender(
            AbstractLeaderElection election,
            LeaderElectionTaskScheduler scheduler,
            List<Object> events,
            GenericApplicationContext context) {}

    private final List<Contender> contenders = new CopyOnWriteArrayList<>();
    private final List<String> overlaps = new CopyOnWriteArrayList<>();
    private ScheduledExecutorService watch;
    private Fires fires;
    private String name;

    abstract AbstractLeaderElection newElection(int port);

    abstract int port();

    abstract void stopStore() throws Exception;

    abstract void startStore() throws Exception;

    abstract void wipeStore() throws Exception;

    @BeforeEach
    void watchForTwoLeaders() {
        name = "it's / élection " + UUID.randomUUID();
        fires = new Fires();
        overlaps.clear();
        watch = Executors.newSingleThreadScheduledExecutor();
        var unused = watch.scheduleWithFixedDelay(this::lookForTwoLeaders, 0, 2, TimeUnit.MILLISECONDS);
    }

    @AfterEach
    void neverTwoLeadersAndNoInstantTwice() {
        watch.shutdownNow();
        contenders.forEach(contender -> contender.context().close());
        contenders.clear();
        assertThat(overlaps).isEmpty();
        assertThat(fires.instants("tick")).doesNotHaveDuplicates().isSorted();
        assertThat(fires.of("tick")).extracting(Fires.Seen::term).isSorted();
    }

    @Test
    void electsOneAndHandsOverInRisingTerms() {
        Contender first = joinAndLead(port());
        Contender second = join(port());
        long term = first.election().getTerm().orElseThrow();
        eventually()
                .untilAsserted(() -> assertThat(second.election().getParticipants())
                        .isEqualTo(Map.of(
                                first.election().getNodeName(),
                                true,
                                second.election().getNodeName(),
                                false)));
        second.election().relinquishLeadership();
        fires.awaitMore("tick", 2);

        first.election().relinquishLeadership();
        assertThat(first.election().holds(term)).isFalse();
        fires.awaitInTermOf(second.election(), "tick");
        eventually()
                .untilAsserted(() -> assertThat(first.events())
                        .startsWith(
                                new LeadershipGainedEvent(first.election(), term),
                                new LeadershipLostEvent(first.election(), term)));

        second.context().close();
        assertThat(second.election().isLeader()).isFalse();
        assertThat(second.events()).last().isInstanceOf(LeadershipLostEvent.class);
        fires.awaitInTermOf(first.election(), "tick");
        assertThat(first.election().getParticipants())
                .containsOnlyKeys(first.election().getNodeName());

        first.election().relinquishLeadership();
        fires.awaitInTermOf(first.election(), "tick");
    }

    @Test
    void aLeaderMakesWayForTheOnlyNodeThatHasATask() {
        joinAndLead(port());
        join(port());
        Contender deployed = join(port());

        var unused = deployed.scheduler()
                .scheduleAtFixedRate(new NamedTask("added", () -> fires.add("added")), Duration.ofMillis(200));

        fires.awaitInTermOf(deployed.election(), "added");
    }

    @Test
    void aNodeThatIsNoCandidateNeverLeads() {
        try (AbstractLeaderElection observer = newElection(port())) {
            observer.setName(name);
            observer.setCandidate(false);
            observer.start();
            eventually()
                    .untilAsserted(() -> assertThat(observer.getParticipants())
                            .containsExactly(Map.entry(observer.getNodeName(), false)));
            joinAndLead(port());
            assertThat(observer.isLeader()).isFalse();
        }
    }

    @Test
    void aCutOffLeaderStopsBeforeItsSuccessorStartsAndComesBackAsAFollower() {
        try (TcpProxy cable = TcpProxy.to("127.0.0.1", port())) {
            Contender cutOff = joinAndLead(cable.port());
            Contender other = join(port());
            cable.blackhole();
            fires.awaitInTermOf(other.election(), "tick");
            eventually()
                    .untilAsserted(() -> assertThat(cutOff.events()).last().isInstanceOf(LeadershipLostEvent.class));

            cable.repair();
            eventually()
                    .untilAsserted(() -> assertThat(cutOff.election().getParticipants())
                            .isEqualTo(Map.of(
                                    cutOff.election().getNodeName(),
                                    false,
                                    other.election().getNodeName(),
                                    true)));
            other.context().close();
            fires.awaitInTermOf(cutOff.election(), "tick");
            cutOff.context().close();
        }
    }

    @Test
    void recoversFromAnOutageLongerThanTheLease() throws Exception {
        Contender first = joinAndLead(port());
        join(port());
        stopStore();
        try {
            eventually().during(LEASE).until(() -> leaders().isEmpty());
            assertThatThrownBy(first.election()::getParticipants).isInstanceOf(DataAccessException.class);
        } finally {
            startStore();
        }
        fires.awaitMore("tick", 3);
        eventually()
                .untilAsserted(() ->
                        assertThat(first.election().getParticipants().values()).containsExactlyInAnyOrder(true, false));
    }

    @Test
    void recoversFromTheLossOfTheStoresContentsInAHigherTerm() throws Exception {
        Contender first = joinAndLead(port());
        Contender second = join(port());
        eventually().until(() -> second.election().getParticipants().size() == 2);
        long term = first.election().getTerm().orElseThrow();
        wipeStore();
        eventually().until(() -> fires.of("tick").stream().anyMatch(fire -> fire.term() > term));
        eventually()
                .untilAsserted(() ->
                        assertThat(first.election().getParticipants().values()).containsExactlyInAnyOrder(true, false));
    }

    @Test
    void aFollowersPauseHoldsThroughFailoverAndRestart() {
        Contender first = joinAndLead(port());
        Contender second = join(port());
        eventually().untilAsserted(second.scheduler()::pause);
        Instant paused = Instant.now();
        first.context().close();
        second.context().close();
        Contender third = join(port());
        eventually().until(third.election()::isLeader);
        assertThat(third.scheduler().isPaused()).isTrue();
        third.scheduler().runNow("tick");
        fires.awaitInTermOf(third.election(), "tick");
        eventually()
                .untilAsserted(() -> assertThat(third.scheduler().getTasks())
                        .singleElement()
                        .satisfies(task -> {
                            assertThat(task.paused()).isTrue();
                            assertThat(task.nextFire()).isNull();
                            assertThat(task.lastFire().node())
                                    .isEqualTo(third.election().getNodeName());
                            assertThat(task.lastFire().outcome()).isEqualTo(Outcome.SUCCEEDED);
                        }));
        assertThat(fires.instants("tick")).filteredOn(paused::isBefore).hasSize(1);
        third.scheduler().resume();
        fires.awaitMore("tick", 2);
    }

    @Test
    void claimsManyTasksWithAwkwardNamesAtOneInstant() {
        Contender node = joinAndLead(port());
        Instant instant = Instant.now();
        List<String> names = Stream.concat(
                        Stream.of("a", "A", "..", "x'; --/ 😀", "n".repeat(500), "n".repeat(501)),
                        IntStream.range(0, 120).mapToObj(Integer::toString))
                .toList();
        List<? extends ScheduledFuture<?>> futures = names.stream()
                .map(task -> node.scheduler().schedule(new NamedTask(task, () -> fires.add(task)), instant))
                .toList();
        eventually().until(() -> futures.stream().allMatch(ScheduledFuture::isDone));
        assertThat(names).allSatisfy(task -> assertThat(fires.of(task)).hasSize(1));
    }

    @Test
    void theStoreRefusesAStaleVersionRevisionOrTerm() {
        Contender first = joinAndLead(port());
        FireStore store = first.scheduler().schedules().store();
        String text = TaskRecord.NONE.format();
        assertThat(store.write(List.of(new FireStore.Entry("k", FireStore.ABSENT, text)), null))
                .isTrue();
        assertThat(store.write(List.of(new FireStore.Entry("k", FireStore.ABSENT, text)), null))
                .isFalse();
        long term = first.election().getTerm().orElseThrow();
        FireStore.Fence fence = new FireStore.Fence(term, store.control().revision());
        assertThat(store.write(List.of(new FireStore.Entry("k", 0, text)), fence))
                .isTrue();
        assertThat(store.write(List.of(new FireStore.Entry("k", 0, text)), fence))
                .isFalse();

        List<FireStore.Entry> current = store.read(List.of("k", "absent"));
        first.scheduler().resume();
        assertThat(store.write(current, fence)).isFalse();
        Contender second = join(port());
        first.election().stop();
        eventually().until(second.election()::isLeader);
        assertThat(store.write(
                        current, new FireStore.Fence(term, store.control().revision())))
                .isFalse();
        store.delete(current.get(0));
        assertThat(store.read(List.of("k"))).isEmpty();
    }

    Contender joinAndLead(int port) {
        Contender contender = join(port);
        fires.awaitInTermOf(contender.election(), "tick");
        return contender;
    }

    Contender join(int port) {
        AbstractLeaderElection election = newElection(port);
        election.setName(name);
        ThreadPoolTaskScheduler threads = new ThreadPoolTaskScheduler();
        LeaderElectionTaskScheduler scheduler = new LeaderElectionTaskScheduler(election, threads);
        List<Object> events = new CopyOnWriteArrayList<>();
        GenericApplicationContext context = new GenericApplicationContext();
        context.registerBean(AbstractLeaderElection.class, () -> election);
        context.registerBean(ThreadPoolTaskScheduler.class, () -> threads);
        context.addApplicationListener(event -> {
            if (event instanceof PayloadApplicationEvent<?> payload) {
                events.add(payload.getPayload());
            }
        });
        context.refresh();
        Fires seen = fires;
        var unused =
                scheduler.scheduleAtFixedRate(new NamedTask("tick", () -> seen.add("tick")), Duration.ofMillis(200));
        Contender contender = new Contender(election, scheduler, events, context);
        contenders.add(contender);
        return contender;
    }

    List<Contender> leaders() {
        return contenders.stream()
                .filter(contender -> contender.election().isLeader())
                .toList();
    }

    /** A term that holds both before and after another node was seen to lead overlapped that node's. */
    private void lookForTwoLeaders() {
        for (Contender one : contenders) {
            one.election().getTerm().ifPresent(term -> {
                if (leaders().stream().anyMatch(other -> !other.equals(one))
                        && one.election().holds(term)) {
                    overlaps.add(one.election().getNodeName() + " in term " + term);
                }
            });
        }
    }
}
