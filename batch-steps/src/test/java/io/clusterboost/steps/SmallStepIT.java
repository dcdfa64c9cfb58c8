package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.test.DatabaseServer;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;

/** A small step's time is that of its round trips. */
class SmallStepIT {

    private static final Pattern STATEMENT = Pattern.compile("(?s)LOG: +(?:execute [^:]+|statement): (.*?)(?=@@)");

    /** Progress is polled and saved by the clock, and the driver sets up each connection when it is first used. */
    private static final Pattern NOT_COUNTED =
            Pattern.compile("(?i)^\\s*($|begin|commit|set )|batch_|cb_|isolation level|current_catalog");

    @Test
    void aSmallCopyAsksFewQuestionsAboutItsTables() {
        try (DatabaseServer server = DatabaseServer.postgres()
                        .setting("log_statement", "all")
                        .setting("log_line_prefix", "@@")
                        .start();
                StepRig rig = new StepRig(server.createDatabase(), List.of())) {
            rig.database.execute(
                    "create table source (n int primary key)",
                    "create table target (n int primary key)",
                    "insert into source select generate_series(1, 100)");
            copy(rig);
            rig.database.execute("truncate target", "select 'began'");

            copy(rig);

            rig.database.execute("select 'ended'");
            String log = await().until(server::log, text -> text.contains("select 'ended'"));
            assertThat(statementsIn(log.substring(log.indexOf("select 'began'"), log.indexOf("select 'ended'"))))
                    .hasSizeBetween(10, 26);
            rig.assertHoldsOneTo(100, "target");
        }
    }

    private static void copy(StepRig rig) {
        ParallelStep step = rig.steps
                .named("copy")
                .read(rig.context.getBean(Readers.class).table("source", Row.class))
                .process(row -> row)
                .write(rig.into("target"))
                .build();
        assertThat(rig.run(step).getStatus()).isEqualTo(BatchStatus.COMPLETED);
    }

    private static List<String> statementsIn(String log) {
        return STATEMENT
                .matcher(log)
                .results()
                .map(found -> found.group(1))
                .filter(statement -> !NOT_COUNTED.matcher(statement).find())
                .toList();
    }
}
