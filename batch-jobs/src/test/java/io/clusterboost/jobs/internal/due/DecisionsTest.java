package io.clusterboost.jobs.internal.due;

import static io.clusterboost.jobs.internal.due.Night.BERLIN;
import static io.clusterboost.jobs.internal.due.Night.at;
import static io.clusterboost.jobs.internal.due.Night.job;
import static io.clusterboost.jobs.internal.due.Night.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineLateEvent;
import io.clusterboost.jobs.RoutineRun.State;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.job.Job;

class DecisionsTest {

    private static final Job FEES = job("fees");
    private static final Job RATES = job("rates");
    private static final Job STATEMENTS = job("statements");

    private final Night night = new Night(routine(), "2027-01-04T12:00");

    @Test
    void aNewRoutineStartsWithTheNextDate() {
        assertThat(night.lookAt("2027-01-05T01:59:59").launches).isEmpty();
        assertThat(names(night.lookAt("2027-01-05T02:00").launches)).containsExactly("5 fees", "5 rates");
    }

    @ParameterizedTest
    @CsvSource({"2027-03-28, 2027-03-28T01:00:00Z", "2027-10-31, 2027-10-31T00:30:00Z"})
    void aTimeThatIsSkippedOrRepeatedIsDueOnce(LocalDate date, Instant due) {
        Night change = new Night(routine().daily("02:30", BERLIN), date.minusDays(1) + "T12:00");
        change.now = due.minusSeconds(1);
        assertThat(change.look().launches).isEmpty();

        for (int minutes = 0; minutes < 180; minutes += 10) {
            change.now = due.plusSeconds(60L * minutes);
            change.completeAll();
            assertThat(change.launches).extracting(Run::date).containsExactly(date, date, date);
        }
    }

    @Test
    void theCalendarIsAskedAboutTheBusinessDate() {
        Night weekdays = new Night(
                routine().dateOffset(-1).calendar(date -> date.getDayOfWeek().getValue() <= 5), "2027-01-08T12:00");

        assertThat(weekdays.lookAt("2027-01-12T02:00").table.values())
                .extracting(run -> run.date().getDayOfMonth())
                .containsOnly(8, 11);
    }

    @Test
    void datesBeyondTheCatchUpAreMissedAndTheOthersRunOldestFirst() {
        night.deploy(routine().catchUp(2));
        night.lookAt("2027-01-07T03:00").completeAll();

        assertThat(names(night.in(State.MISSED))).containsExactly("5 fees", "5 rates", "5 statements");
        assertThat(names(night.launches))
                .containsExactly("6 fees", "6 rates", "6 statements", "7 fees", "7 rates", "7 statements");
    }

    @Test
    void aJobThatIsAddedInAnOutageDoesNotCatchUp() {
        night.now = at("2027-01-06T12:00");
        night.deploy(routine().then(job("mail")));
        night.lookAt("2027-01-07T02:00").completeAll();

        assertThat(names(night.launches))
                .contains("5 fees")
                .filteredOn(name -> name.endsWith("mail"))
                .containsExactly("7 mail");
    }

    @Test
    void twoNodesThatBringANewJobAfterAnOutageStillCatchUp() {
        night.now = at("2027-01-06T12:00");
        night.deploy(routine().then(job("mail")));
        night.deploy(routine().then(job("mail")));
        night.completeAll();

        assertThat(names(night.launches)).contains("5 statements", "6 statements");
    }

    @Test
    void aJobIsNotStartedByHandAheadOfWhatItDependsOn() {
        night.end(night.lookAt("2027-01-05T02:00").run("2027-01-05", "rates"), State.COMPLETED);

        assertThatThrownBy(() -> night.request(requests -> requests.startByHand(day(5), "statements")))
                .hasMessageContaining("not completed for 2027-01-05: fees.");
        assertThatThrownBy(() -> night.request(requests -> requests.startByHand(day(1), "statements")))
                .hasMessageContaining("fees, rates");
    }

    @Test
    void aJobThatComesBackDoesNotRunTheDatesWithoutIt() {
        night.deploy(Routine.named("night").daily("02:00", BERLIN).run(FEES));
        night.lookAt("2027-01-06T12:00").completeAll();
        night.deploy(routine());
        night.completeAll();

        assertThat(names(night.launches)).containsExactly("5 fees", "6 fees");
    }

    @Test
    void aFailureHoldsBackItsDependentsAndItsOwnLaterDates() {
        night.end(night.lookAt("2027-01-06T02:00").run("2027-01-05", "fees"), State.FAILED);
        night.completeAll();

        assertThat(names(night.in(State.COMPLETED))).containsExactly("5 rates", "6 rates");
        Turns turns = new Turns(night.plan, night.ledger);
        assertThat(night.in(State.WAITING))
                .extracting(turns::obstacleTo)
                .containsExactly("It waits for fees.", "It waits for fees of 2027-01-05.", "It waits for fees.");
    }

    @Test
    void passingOverAJobDoesNotReleaseItsDependentsFromTheRest() {
        night.deploy(routine().then(job("mail")));
        night.lookAt("2027-01-05T02:00").request(requests -> requests.passOver(day(5), "statements"));

        assertThat(names(night.look().in(State.WAITING))).containsExactly("5 mail");
    }

    @Test
    void aBackfillDoesNotHoldUpTonight() {
        night.deploy(routine().backfillAtOnce(2));
        night.request(requests -> requests.backfill(day(1), day(4)));

        assertThat(names(night.look().lookAt("2027-01-05T02:00").in(State.RUNNING)))
                .containsExactly("1 fees", "1 rates", "2 fees", "2 rates", "5 fees", "5 rates");
    }

    @Test
    void runningAJobAgainRunsWhatDependsOnItAndNothingElse() {
        night.lookAt("2027-01-05T02:00").completeAll();
        night.launches.clear();
        night.request(requests -> requests.runAgain(day(5), "fees"));
        night.completeAll();

        assertThat(names(night.launches)).containsExactly("5 fees", "5 statements");
    }

    @Test
    void aDateIsLateAlsoIfNoNodeHasEnteredIt() {
        Agenda unseen = new Agenda(night.plan, night.ledger);

        assertThat(unseen.lateDates(at("2027-01-05T06:00"))).isZero();
        assertThat(unseen.lateDates(at("2027-01-06T06:01"))).isEqualTo(2);
        assertThat(unseen.nextDeadline()).contains(at("2027-01-05T06:00"));
    }

    @Test
    void aDeadlineAtAnEarlierTimeOfDayIsOnTheNextDay() {
        night.deploy(routine().daily("22:00", BERLIN));

        assertThat(night.lookAt("2027-01-06T05:00").late).isEmpty();
        assertThat(night.lookAt("2027-01-06T06:01").look().late)
                .containsExactly(new RoutineLateEvent(
                        "night", day(5), at("2027-01-06T06:00"), List.of("fees", "rates", "statements")));
    }

    @Test
    void aCycleAndAJobOutsideTheRoutineAreRefused() {
        assertThatThrownBy(() -> routine().run(FEES).after(STATEMENTS).build())
                .hasMessageContaining("cycle: fees follows statements follows fees");
        assertThatThrownBy(() -> routine().after(job("mail")).build())
                .hasMessageContaining("'statements' follows 'mail', which the routine does not run");
    }

    /** Random graphs, outages, failures and requests, over the two weeks around a change of summer time. */
    @Test
    void eachAttemptRunsOnceAndInOrderInAnyHistory() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            LocalDate first = LocalDate.parse(seed % 2 == 0 ? "2027-03-22" : "2027-10-25");
            Night history = new Night(randomRoutine(random), first.minusDays(1) + "T12:00");
            while (history.now.isBefore(at(first.plusDays(14) + "T12:00"))) {
                act(history, random, first);
                int seen = history.launches.size();
                history.look();
                history.launches.stream().skip(seen).forEach(run -> assertMayStart(history, run));
            }
            while (!history.ledger.open().isEmpty()) {
                history.in(State.FAILED).forEach(run -> history.end(run, State.COMPLETED));
                history.completeAll();
            }

            assertThat(history.launches)
                    .as("seed " + seed)
                    .extracting(run -> run.key() + " " + run.attempt())
                    .doesNotHaveDuplicates();
            assertThat(history.late).extracting(RoutineLateEvent::date).doesNotHaveDuplicates();
            first.datesUntil(first.plusDays(15))
                    .forEach(date ->
                            assertThat(history.ledger.between(date, date)).hasSize(5));
        }
    }

    private static Routine.Builder randomRoutine(Random random) {
        Routine.Builder routine = Routine.named("night").daily("02:30", BERLIN).dueBy("06:00");
        for (int index = 0; index < 5; index++) {
            routine.run(job("j" + index))
                    .after(IntStream.range(0, index)
                            .filter(before -> random.nextInt(3) == 0)
                            .mapToObj(before -> job("j" + before))
                            .toArray(Job[]::new));
        }
        return routine.catchUp(1 + random.nextInt(3)).datesAtOnce(1 + random.nextInt(2));
    }

    private static void act(Night history, Random random, LocalDate first) {
        LocalDate date = first.plusDays(random.nextInt(18) - 4);
        String job = "j" + random.nextInt(5);
        List<Run> running = history.in(State.RUNNING);
        try {
            switch (random.nextInt(20)) {
                case 0 -> history.now = history.now.plus(Duration.ofHours(random.nextInt(80)));
                case 1 -> history.request(requests -> requests.backfill(date, date.plusDays(2)));
                case 2 -> history.request(Requests::cancelBackfill);
                case 3 -> history.request(requests -> requests.runAgain(date, random.nextBoolean() ? job : null));
                case 4 -> history.request(requests -> requests.passOver(date, job));
                case 5 -> history.in(State.FAILED).forEach(run -> history.end(run, State.COMPLETED));
                default -> {
                    history.now = history.now.plus(Duration.ofMinutes(random.nextInt(90)));
                    if (!running.isEmpty()) {
                        history.end(
                                running.get(random.nextInt(running.size())),
                                random.nextInt(8) == 0 ? State.FAILED : State.COMPLETED);
                    }
                }
            }
        } catch (JobRefusedException refused) {
            assertThat(refused.reason()).isIn(Reason.WRONG_STATE, Reason.BAD_PARAMETERS);
        }
    }

    private static void assertMayStart(Night history, Run run) {
        assertThat(at(run.date() + "T02:00")).isBeforeOrEqualTo(history.now);
        for (String before : history.plan.predecessorsOf(run.job())) {
            assertThat(history.run(run.date().toString(), before).state()).isIn(State.COMPLETED, State.PASSED_OVER);
        }
        List<Run> beside = history.table.values().stream()
                .filter(other -> other.origin() == run.origin() && other.state().isOpen())
                .toList();
        assertThat(beside.stream()
                        .filter(other -> other.state() == State.RUNNING)
                        .map(Run::date)
                        .distinct())
                .hasSizeLessThanOrEqualTo(history.plan.datesAtOnce());
        if (history.plan.datesAtOnce() == 1) {
            assertThat(beside)
                    .noneMatch(other ->
                            other.job().equals(run.job()) && other.date().isBefore(run.date()));
        }
    }

    private static LocalDate day(int ofJanuary) {
        return LocalDate.of(2027, 1, ofJanuary);
    }

    private static Routine.Builder routine() {
        return Routine.named("night")
                .daily("02:00", BERLIN)
                .run(FEES, RATES)
                .then(STATEMENTS)
                .dueBy("06:00");
    }
}
