package io.clusterboost.steps.internal.definition;

import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.output.Output;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockParts;
import java.util.List;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.listener.StepListenerFactoryBean;
import org.springframework.batch.infrastructure.item.file.ResourceAwareItemWriterItemStream;

/** Refuses the parts that would compile, run, and give wrong output. */
public record PartChecks(String stepName) {

    /** Call within the step's scope. */
    void check(String role, Object part) {
        Object actual = Scopes.targetOf(part);
        if (StockParts.unwrapped(part).anyMatch(ResourceAwareItemWriterItemStream.class::isInstance)) {
            throw refusal(
                    role,
                    "writes a file, which all workers would share and no checkpoint covers. Use"
                            + " export(write.csv(...)) in place of write(...), or a stock chunk step.");
        }
        if (StockParts.keepsState(actual) && !Scopes.isStepScoped(part)) {
            throw refusal(
                    role,
                    "is an ItemStream that all workers would share. Make it a @StepScope bean, so that each partition"
                            + " has its own. For several tables use write.several(...), and for a file"
                            + " export(write.csv(...)).");
        }
        if (StepListenerFactoryBean.isListener(actual)
                && StepListenerFactoryBean.getListener(actual) instanceof StepExecutionListener) {
            throw refusal(
                    role,
                    "is also a step listener, which only the manager would call. Make it a @StepScope bean and inject"
                            + " what it needs, such as #{jobParameters}. To add things up,"
                            + " use count(...) or sum(...).");
        }
    }

    /** Call within the step's scope. */
    void check(Stages stages, Source<?> source) {
        for (int number = 0; number < stages.size(); number++) {
            if (stages.get(number) instanceof Stage.Processing stage) {
                check("processor", stage.processor());
                if (number < stages.ahead() && StockParts.keepsState(Scopes.targetOf(stage.processor()))) {
                    throw refusal(
                            "processor",
                            "is an ItemStream that comes before a call, so its state would run ahead of the checkpoint."
                                    + " Put it after the last call.");
                }
            }
        }
        if (stages.ahead() > 0 && source.traits().readsInTransaction()) {
            throw refusal(
                    "source",
                    "gives entities, which live only within a chunk's transaction, and a call runs outside it."
                            + " Read their table with read.table(...).");
        }
    }

    /** The steps that follow would get the parameter in place of the total. */
    public void check(List<Total> totals, JobParameters parameters) {
        for (Total total : totals) {
            if (parameters.getParameter(total.name()) != null) {
                throw refusal("total '" + total.name() + "'", "has the name of a job parameter. Rename one of them.");
            }
        }
    }

    /** A rejected slice would leave all its rows unchanged for the sake of one. */
    void check(Output<?> output, RejectPolicy rejects) {
        if (!output.canReject() && rejects.limit() > 0) {
            throw refusal("statement", "changes many rows at once, so none can be rejected. Filter them out in SQL.");
        }
    }

    private IllegalStateException refusal(String role, String why) {
        return new IllegalStateException("The %s of step '%s' %s".formatted(role, stepName, why));
    }
}
