package io.clusterboost.jobs;

import java.time.LocalDate;
import java.util.List;

/**
 * Operates the application's routines from any node. The bean exists if there is a {@link Routine} bean. A call stores
 * what is to be done and does not wait for it. A refusal is a {@link JobRefusedException}. Thread-safe.
 */
public interface Routines {

    /** In the order of their names. */
    List<Routine> all();

    Routine get(String routine);

    /** The latest business date that has fallen due, whether or not the calendar has it. */
    LocalDate latestDate(String routine);

    /** What is known of the dates from one to the other, both included, oldest first. */
    List<RoutineRun> runs(String routine, LocalDate from, LocalDate to);

    /** Runs the jobs of these dates that have not run, and returns how many dates have such jobs. */
    int backfill(String routine, LocalDate from, LocalDate to);

    /** Calls off the jobs of all backfills that have not started, and returns how many dates had such jobs. */
    int cancelBackfill(String routine);

    /** Continues a job that has failed or was stopped. */
    void restart(String routine, LocalDate date, String job);

    /** Runs the jobs of a date a second time, from their beginning. */
    void runAgain(String routine, LocalDate date);

    /** Runs a job a second time, from its beginning, and then those that depend on it. */
    void runAgain(String routine, LocalDate date, String job);

    /** Gives up a job for one date, so that those that depend on it go on without it. */
    void passOver(String routine, LocalDate date, String job);
}
