package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;

class PostgresOrderIT extends OrderContract {

    @Override
    TestDatabase database() {
        TestDatabase database = TestDatabase.postgres();
        database.execute("create extension citext");
        return database;
    }

    @Override
    String serialKey() {
        return "bigserial primary key";
    }

    @Override
    String caselessText() {
        return "citext";
    }

    @Override
    String exactText() {
        return "text";
    }

    @ParameterizedTest
    @ValueSource(strings = {"(abs(cents))", "(id) where cents > 0"})
    void anIndexOfAnExpressionOrOfSomeRowsKeepsTheOrder(String index) {
        String target = prices();
        rig.database.execute("create unique index on " + target + index);

        assertThat(whyOrdered(
                        run(folding(id -> id, write.table(target, Price.class).upsert()))))
                .contains("gives up");
    }

    @Test
    void aUniqueKeyThatIsNotSetLeavesAnUpdateParallel() {
        String target = table("id bigint primary key, cents int, name text");
        fill(target, ROWS, n -> n + ", 0, 'n" + n + "'");
        rig.database.execute("create unique index on " + target + " (lower(name))");

        assertParallel(run(folding(id -> id, write.table(target, Price.class).update("cents"))));
    }

    @Test
    void numbersThatDifferInScaleAreOneKey() throws IOException {
        String target = table("id numeric primary key, cents int");
        Path file = csv("id,cents", n -> (n == 2 ? "1.50" : n == 201 ? "200.50" : n + ".5") + "," + n);

        run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(target).upsert()));

        assertThat(texts("select cents from " + target + " where id in (1.5, 200.5) order by id"))
                .containsExactly("2", "201");
    }

    @ParameterizedTest
    @CsvSource({
        "'', 1000, 400001",
        "(increment 10 start 3), 1000, 400003",
        "(start 900000), 1000, 900001",
        "(increment -1 maxvalue 0), 1, 0",
        "(maxvalue 1000 cycle), 3, 1000"
    })
    void aSequenceMovesOnlyUpwardsAndInItsOwnSteps(String options, long factor, long next) {
        String target = table("id bigint generated always as identity " + options + " primary key, cents int");

        run(folding(id -> id * factor, write.table(target, Price.class)));

        assertThat(number("insert into " + target + " (cents) values (0) returning id"))
                .isEqualTo(next);
    }

    @Test
    void aSequenceThatTheColumnDoesNotOwnIsLeftAlone() {
        rig.database.execute("create sequence shared");

        run(folding(id -> id, write.table(table("id bigint default nextval('shared'), cents int"), Price.class)));

        assertThat(number("select nextval('shared')")).isEqualTo(1);
    }

    @Test
    void aSequenceMovesThoughAnOpenTransactionHasUsedIt() throws SQLException {
        String target = table("id bigserial primary key, cents int");
        try (Connection application = rig.database.dataSource().getConnection()) {
            application.setAutoCommit(false);
            application.createStatement().execute("insert into " + target + " (cents) values (0)");

            run(folding(id -> id * 10, write.table(target, Price.class)));
        }

        assertThat(number("insert into " + target + " (cents) values (0) returning id"))
                .isEqualTo(10 * ROWS + 1);
    }

    @Test
    void withoutTheRightToMoveASequenceTheReportGivesTheStatement() {
        String target = table("id bigserial primary key, cents int");
        run(folding(id -> id, write.table(prices(), Price.class)));
        TestDatabase loader = rig.database.createUser();
        rig.database.execute("grant all on all tables in schema public to " + loader.username());

        StepExecution step =
                run(folding(id -> id, write.using(loader.dataSource()).table(target, Price.class)));
        rig.database.execute(note(step, "Sequence").replaceFirst(".*run: ", ""));

        assertThat(number("insert into " + target + " (cents) values (0) returning id"))
                .isEqualTo(ROWS + 1);
    }

    @Test
    void aStockStepMovesTheSequenceWhenItEnds() {
        String target = table("id bigserial primary key, cents int");

        completes(job(new StepBuilder("stock", rig.context.getBean(JobRepository.class))
                .<Price, Price>chunk(100)
                .reader(read.table(filledPrices(), Price.class).reader())
                .writer(write.table(target, Price.class))
                .build()));

        assertThat(number("insert into " + target + " (cents) values (0) returning id"))
                .isEqualTo(ROWS + 1);
    }
}
