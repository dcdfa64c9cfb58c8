package io.clusterboost.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.ChangedRunException;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.manager.DefinedStep;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import io.clusterboost.test.TestDatabase;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** What a restart and a joining node are held to, which is the same on every database. */
class RunTermsIT extends RestartCases {

    record Swapped(String region, int id) {}

    @TempDir
    Path folder;

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    @Test
    void anotherTargetIsRefusedAndCannotBeAccepted() {
        String other = table("id int primary key, region varchar(10)");
        failHalfWay(copyAll());

        ChangedRunException refusal = refusal(copy(read.table(sales, Sale.class), write.table(other, Sale.class)));

        assertThat(refusal).hasMessageContainingAll("the target's table", "new job instance");
        assertThat(refusal.acceptanceCode()).isEmpty();
        assertThat(rowsIn(other)).isZero();
        finish(copyAll());
        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void eachChangeIsNamed() {
        failHalfWay(copy(inRegion("north")));
        Map<String, ParallelStepBuilder> changes = Map.of(
                "the value of :region", copy(inRegion("south")),
                "the source's filter", copy(inRegion("north").where("id > 0")),
                "the source's key", copy(inRegion("north").key("id desc")),
                "the source's row limit", copy(inRegion("north").maxRows(15)),
                "the source's table or query",
                        copy(read.table(salesTable(), Sale.class).where("region = :region", "region", "north")),
                "the columns written",
                        copy(inRegion("north"), write.table(copies, Sale.class).without("region")),
                "the target's key, the target's mode",
                        copy(inRegion("north"), write.table(copies, Sale.class).upsert()));

        changes.forEach((name, step) -> assertThat(refusal(step)).hasMessageContaining("since: " + name + "."));
        assertThat(rowsIn(copies)).isEqualTo(10);
    }

    @Test
    void noValueIsStoredOrShown() {
        failHalfWay(copy(inRegion("north")));

        assertThat(refusal(copy(inRegion("south"))).getMessage()).doesNotContain("north", "south");
        assertThat(texts("select concat(plan_settings, plan_facts) from cb_step_run"))
                .noneMatch(text -> text.contains("north"));
    }

    @Test
    void aCodeAcceptsOneChangeAndTheExecutionRecordsIt() {
        failHalfWay(copy(inRegion("north")));
        String code = refusal(copy(inRegion("south"))).acceptanceCode().orElseThrow();

        assertThat(refusal(copy(inRegion("west")).build(), code)).hasMessageContaining(":region");
        StepExecution accepted = finish(copy(inRegion("south")).build(), code);

        assertThat(accepted.getExecutionContext().getString("clusterboost.accepted"))
                .contains("the value of :region");
        assertThat(number("select count(*) from " + copies + " where region = 'south'"))
                .isEqualTo(11);
    }

    @Test
    void aWritersStatementMayBeMendedButNotAimedElsewhere() {
        String insert = "insert into %s (id, region) values (:id, %s)";
        JdbcSource<Sale> source = read.table(sales, Sale.class);
        failHalfWay(copy(source, write.sql(insert.formatted(copies, ":region"), Sale.class)));

        assertThat(refusal(copy(source, write.sql(insert.formatted(sales, ":region"), Sale.class)))
                        .acceptanceCode())
                .isEmpty();
        ParallelStepBuilder mended = copy(source, write.sql(insert.formatted(copies, "upper(:region)"), Sale.class));
        finish(mended.build(), refusal(mended).acceptanceCode().orElseThrow());

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void unusedColumnsSpellingAndSpeedAreNoTerms() {
        rig.database.execute("alter table " + sales + " add old int");
        failHalfWay(copyAll());
        rig.database.execute(
                "alter table " + sales + " drop old, add note text",
                "alter table " + copies + " add remark text, alter region type varchar(5)");

        finish(copy(read.table("public." + sales, Sale.class).pageSize(3)).chunkSize(7));

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void withNothingCommittedAnythingMayChange() {
        String other = table("id int primary key, region varchar(10)");
        failAt(1, copy(inRegion("north")).build());

        finish(copy(inRegion("south"), write.table(other, Sale.class)));

        assertThat(texts("select region from " + other)).hasSize(20).containsOnly("south");
    }

    @Test
    void aCorrectedFileIsPlannedAgainAndBothRunsAreCleanedUp() throws Exception {
        Path file = Files.writeString(folder.resolve("sales.csv"), "id,region\nx,north\n2,south\n");
        ParallelStep load = copy(read.csv(file, Sale.class)).build();
        String first = new RunContext(ParallelStepContract.stepOf(start(load, "")))
                .runId()
                .orElseThrow();
        Files.writeString(file, "id,region\n1,north\n2,south\n3,west\n");

        String second = new RunContext(finish(load, "")).runId().orElseThrow();
        rig.context.getBean(CheckpointCleaner.class).sweep();

        assertThat(rowsIn(copies)).isEqualTo(3);
        assertThat(texts("select run_id from cb_step_run")).doesNotContain(first, second);
    }

    @Test
    void aFilesNullMarkersAreATerm() throws Exception {
        Path file = Files.write(
                folder.resolve("sales.csv"),
                texts("select 'id,region' union all select concat(id, ',', region) from " + sales));
        failHalfWay(copy(read.csv(file, Sale.class)));

        assertThat(refusal(copy(read.csv(file, Sale.class).nullMarkers("north"))))
                .hasMessageContaining("null markers");
    }

    @Test
    void anExportInAnotherCharsetStartsOver() {
        rig.database.execute("update " + sales + " set region = 'süd'");
        Path file = folder.resolve("out.csv");
        Function<Charset, ParallelStepBuilder> export = charset -> rig.steps
                .named("export")
                .read(read.table(sales, Sale.class))
                .process(this::pass)
                .export(write.csv(file, Sale.class).charset(charset))
                .chunkSize(5);
        failHalfWay(export.apply(StandardCharsets.ISO_8859_1));

        assertThat(finish(export.apply(UTF_8)).getWriteCount()).isEqualTo(40);

        assertThat(file)
                .content(UTF_8)
                .isEqualTo(IntStream.rangeClosed(1, 40)
                        .mapToObj(n -> n + ",süd\n")
                        .collect(Collectors.joining("", "id,region\n", "")));
    }

    @Test
    void aNodeWhoseRecordHasAnotherOrderTakesNoPart() {
        Path file = folder.resolve("out.csv");
        StepExecution begun = failHalfWay(rig.steps
                .named("export")
                .read(read.table(sales, Sale.class))
                .process(this::pass)
                .export(write.csv(file, Sale.class))
                .chunkSize(5));

        Outcome outcome = join(
                begun,
                rig.steps
                        .named("export")
                        .read(read.table(sales, Swapped.class))
                        .export(write.csv(file, Swapped.class)));

        assertThat(outcome).isEqualTo(new Outcome.Refused("it differs from the run in the columns written", false));
    }

    @Test
    void aNodeWithAnotherValueTakesNoPart() {
        StepExecution begun = failHalfWay(copy(inRegion("north")));

        assertThat(join(begun, copy(inRegion("south"))))
                .isEqualTo(new Outcome.Refused("it differs from the run in the value of :region", false));
        assertThat(join(begun, copy(inRegion("north")))).isEqualTo(new Outcome.Stopped());
    }

    @Test
    void aPlanWithoutTermsAdoptsThoseOfARestart() {
        forgetTerms(failHalfWay(copy(inRegion("north"))));
        failAt(31, copy(inRegion("north")).build());

        assertThat(refusal(copy(inRegion("south")))).hasMessageContaining(":region");
        finish(copy(inRegion("north")));
        assertThat(rowsIn(copies)).isEqualTo(20);
    }

    @Test
    void aPlanWithoutTermsAdoptsThoseOfTheFirstNodeThatJoins() {
        StepExecution begun = failHalfWay(copy(inRegion("north")));
        forgetTerms(begun);

        assertThat(join(begun, copy(inRegion("north")))).isInstanceOf(Outcome.Stopped.class);
        assertThat(join(begun, copy(inRegion("south")))).isInstanceOf(Outcome.Refused.class);
    }

    @Test
    void aLocalTimeIsPlacedInThePlanningNodesZone() {
        record Stamp(int id, LocalDateTime at) {}
        String stamps = table("id int, at timestamptz");
        ParallelStepBuilder step = rig.steps
                .named("stamp")
                .read(read.table(sales, Sale.class))
                .process(sale -> new Stamp(pass(sale).id(), LocalDateTime.of(2026, 6, 1, 12, 0)))
                .write(write.table(stamps, Stamp.class))
                .chunkSize(5);
        TimeZone own = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
        try {
            failHalfWay(step);
        } finally {
            TimeZone.setDefault(own);
        }

        finish(rig.steps
                .named("stamp")
                .read(read.table(sales, Sale.class))
                .process(sale -> new Stamp(sale.id(), LocalDateTime.of(2026, 6, 1, 12, 0)))
                .write(write.table(stamps, Stamp.class)));

        assertThat(number("select count(*) from " + stamps + " where at = '2026-06-01 14:30Z'"))
                .isEqualTo(40);
    }

    @Test
    void aStockStepRefusesAnotherValueUntilItIsAccepted() {
        failAt(21, stock(inRegion("north")));

        ChangedRunException refusal = refusal(stock(inRegion("south")), "");
        assertThat(refusal).hasMessageContaining("the value of :region");
        finish(stock(inRegion("south")), refusal.acceptanceCode().orElseThrow());

        assertThat(rowsIn(copies)).isEqualTo(21);
    }

    @Test
    void aStockStepRefusesAnotherTableAndGoesOnWithItsOwn() {
        failAt(21, stock(read.table(sales, Sale.class)));

        assertThat(refusal(stock(read.table(salesTable(), Sale.class)), "")).hasMessageContaining("the source's table");
        finish(stock(read.table(sales, Sale.class)), "");

        assertThat(rowsIn(copies)).isEqualTo(40);
    }

    @Test
    void aStockStepWithNothingCommittedPlansAgain() {
        failAt(1, stock(inRegion("north")));

        finish(stock(inRegion("south")), "");

        assertThat(texts("select region from " + copies)).hasSize(20).containsOnly("south");
    }

    private Step stock(JdbcSource<Sale> source) {
        return new StepBuilder("stock", rig.context.getBean(JobRepository.class))
                .<Sale, Sale>chunk(5)
                .transactionManager(new JdbcTransactionManager(rig.context.getBean(DataSource.class)))
                .reader(source.reader())
                .processor(this::pass)
                .writer(write.table(copies, Sale.class))
                .build();
    }

    /** What a node with this definition of the step answers its manager. */
    private Outcome join(StepExecution execution, ParallelStepBuilder step) {
        Assignment assignment =
                new Assignment("crew", "job", execution.getStepName(), execution.getId(), Directive.STOP);
        Crew crew = ((DefinedStep) step.build()).serve(assignment, execution);
        crew.direct(Directive.STOP).join();
        return crew.outcome().join();
    }

    /** Leaves the plan as release 0.1.0 stores it. */
    private void forgetTerms(StepExecution execution) {
        rig.jdbc()
                .update(
                        "update cb_step_run set plan_facts = null, plan_size = 40, plan_settings = split_part(plan_settings, ' @', 1) where run_id = ?",
                        new RunContext(execution).runId().orElseThrow());
    }
}
