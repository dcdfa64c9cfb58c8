package io.clusterboost.steps.internal.partition;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.steps.ParallelStep;
import java.util.List;
import javax.sql.DataSource;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ObjectProvider;

/** The tables that a parallel step keeps in the database that it writes to. */
public final class StepTables {

    /** Compressing them would take longer than the rest of an export. */
    private static final String STORE_PIECES_PLAIN =
            "{postgresql} alter table cb_piece alter column content set storage external";

    public static final Schema SCHEMA = new Schema(
                    ParallelStep.class,
                    "batch-steps",
                    1,
                    List.of(
                            """
            create table cb_step_run (
              run_id varchar(36) not null primary key,
              job_name {name} not null,
              step_name {name} not null,
              epoch {long} not null,
              revision {long} not null,
              session_id {long} not null,
              plan_size {long},
              plan_settings {text},
              limits {text}
            )""",
                            """
            create table cb_partition (
              run_id varchar(36) not null,
              partition_no int not null,
              parent_no int not null,
              state varchar(10) not null,
              epoch {long} not null,
              token {long} not null,
              revision {long} not null,
              session_id {long} not null,
              owner_crew varchar(36),
              owner_worker int not null,
              owner_node {name},
              deaths int not null,
              suspect_until {long} not null,
              range_after {text},
              range_through {text},
              read_count {long} not null,
              write_count {long} not null,
              commit_count {long} not null,
              progress {long} not null,
              read_nanos {long} not null,
              process_nanos {long} not null,
              write_nanos {long} not null,
              commit_nanos {long} not null,
              read_rejects {long} not null,
              process_rejects {long} not null,
              write_rejects {long} not null,
              totals {text},
              node_counts {text},
              page_log {text},
              stream_state {text},
              next_chunk_rows {long} not null,
              primary key (run_id, partition_no)
            )""",
                            """
            create table cb_reject (
              run_id varchar(36) not null,
              partition_no int not null,
              reject_no {long} not null,
              member_no int not null,
              stage varchar(10) not null,
              place {text} not null,
              reason {text},
              row_data {text},
              rejected_at {long} not null,
              primary key (run_id, partition_no, reject_no, member_no)
            )""",
                            "create index cb_reject_age on cb_reject (rejected_at)",
                            """
            create table cb_piece (
              run_id varchar(36) not null,
              partition_no int not null,
              first_row {long} not null,
              piece_no int not null,
              content {bytes} not null,
              primary key (run_id, partition_no, first_row, piece_no)
            )""",
                            STORE_PIECES_PLAIN))
            .upgradedBy(
                    """
                    create table cb_replacement (
                      table_id varchar(32) not null,
                      part_id varchar(32) not null,
                      began {long} not null,
                      filter_id varchar(32),
                      filter_values {bytes},
                      primary key (table_id, part_id)
                    )""",
                    """
                    create table cb_mark (
                      mark_id varchar(32) not null primary key,
                      job_name {name} not null,
                      step_name {name} not null,
                      source_name {text} not null,
                      revision {long} not null,
                      marked_at {long},
                      waiting {text}
                    )""",
                    """
                    create table cb_mark_run (
                      mark_id varchar(32) not null,
                      run_id varchar(36) not null,
                      horizon {long},
                      completed int not null,
                      repaired {long},
                      primary key (mark_id, run_id)
                    )""",
                    "alter table cb_step_run add plan_facts {text}",
                    "alter table cb_partition add witnesses {text}",
                    "alter table cb_step_run add call_revision {long}",
                    "alter table cb_step_run add call_shares {text}",
                    "alter table cb_partition add stage_nanos {text}",
                    "alter table cb_reject add row_values {text}",
                    """
            create table cb_event (
              run_id varchar(36) not null,
              event_no {long} not null,
              event_key varchar(36) not null,
              content {bytes} not null,
              primary key (run_id, event_no)
            )""",
                    """
            create table cb_event_order (
              run_id varchar(36) not null primary key,
              last_no {long} not null
            )""");

    private StepTables() {}

    /**
     * Upgrades the main database, after the application's own migrations. A user who may not do that thus learns it at
     * the deploy, and not when a job falls due. Any other database is upgraded by its first step.
     */
    public static void upgradeAtStartUp(ObjectProvider<DataSource> mainDataSource) {
        try {
            mainDataSource.ifUnique(SCHEMA::upgradeIfInstalled);
        } catch (SetupException refusal) {
            throw refusal;
        } catch (RuntimeException unreachable) {
            // The database may be away, or be chosen by a tenant that start-up does not have.
            LogFactory.getLog(StepTables.class).debug("The first step will look at its tables", unreachable);
        }
    }
}
