package io.clusterboost.steps.internal.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.Numbers;
import io.clusterboost.steps.StepRig;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.Undivided;
import io.clusterboost.test.TestDatabase;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;

@ExtendWith(OutputCaptureExtension.class)
class ChunkObservationTest {

    static class Observed {
        @Bean
        ObservationRegistry registry() {
            return ObservationRegistry.create();
        }
    }

    @Test
    void eachChunkIsObservedAndLogged(CapturedOutput output) {
        List<Observation.Context> seen = new CopyOnWriteArrayList<>();
        try (StepRig rig = new StepRig(
                TestDatabase.h2(),
                List.of(Observed.class),
                "logging.level.io.clusterboost.steps.internal.chunk.ChunkObservation=debug")) {
            rig.context.getBean(ObservationRegistry.class).observationConfig().observationHandler(seen::add);
            Step step = rig.steps
                    .named("load")
                    .read(new Undivided<>(Numbers.upTo(30)))
                    .process(Row::new)
                    .write(rig.into(rig.newTable()))
                    .partitions(1)
                    .chunkSize(10)
                    .build();

            rig.run(rig.job("nightly", step), new JobParameters());
        }

        assertThat(seen)
                .filteredOn(context -> "clusterboost.chunk".equals(context.getName()))
                .hasSize(3)
                .allSatisfy(context -> assertThat(
                                context.getLowCardinalityKeyValues().toString())
                        .contains("job.name=nightly", "step=load"));
        assertThat(output).contains("committed chunk 3 of partition 1, which has now read 30 rows");
    }
}
