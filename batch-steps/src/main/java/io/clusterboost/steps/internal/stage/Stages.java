package io.clusterboost.steps.internal.stage;

import io.clusterboost.mapping.Terms;
import io.clusterboost.steps.internal.partition.PlanFacts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A step's stages in order, for one execution on one node. */
public record Stages(List<Stage> all) {

    public int size() {
        return all.size();
    }

    public Stage get(int number) {
        return all.get(number);
    }

    /** The stage's kind, and from the second of a kind on its number: {@code call}, {@code call 2}. */
    public String nameOf(int number) {
        String kind = get(number).kind();
        long earlier = all.subList(0, number).stream()
                .filter(stage -> stage.kind().equals(kind))
                .count();
        return earlier == 0 ? kind : kind + " " + (earlier + 1);
    }

    /** Whether there is at most an ordinary processor, so that a row gives at most one output. */
    public boolean arePlain() {
        return all.isEmpty() || (size() == 1 && get(0) instanceof Stage.Processing only && !only.many());
    }

    /** How many stages run ahead of the chunk's transaction: the last call, and all before it. */
    public int ahead() {
        int count = size();
        while (count > 0 && !(get(count - 1) instanceof Stage.Remote)) {
            count--;
        }
        return count;
    }

    /** The numbers of the stages that call. */
    public IntStream thatCall() {
        return IntStream.range(0, size()).filter(number -> get(number) instanceof Stage.Remote);
    }

    /** The first stage from this one on that is not a processor, or {@link #size}. */
    public int afterProcessors(int from) {
        int end = from;
        while (end < size() && get(end) instanceof Stage.Processing) {
            end++;
        }
        return end;
    }

    /** What the stages look rows up in. */
    public Terms terms() {
        Terms terms = Terms.NONE;
        for (Map.Entry<String, LookUpWork<?, ?>> stage : lookUps().entrySet()) {
            terms = terms.with(
                    "the rows of " + stage.getKey(), stage.getValue().lookup().definition());
        }
        return terms;
    }

    /** The facts with what every node must look rows up by, such as the time. */
    public PlanFacts plannedInto(PlanFacts facts) {
        PlanFacts planned = facts;
        for (Map.Entry<String, LookUpWork<?, ?>> stage : lookUps().entrySet()) {
            planned = planned.with(stage.getKey(), stage.getValue().lookup().plan());
        }
        return planned;
    }

    /** Call before the first item. */
    public void follow(PlanFacts facts) {
        lookUps().forEach((name, work) -> facts.find(name).ifPresent(work::follow));
    }

    private Map<String, LookUpWork<?, ?>> lookUps() {
        Map<String, LookUpWork<?, ?>> byName = new LinkedHashMap<>();
        for (int number = 0; number < size(); number++) {
            if (get(number) instanceof Stage.Bulk bulk && bulk.work() instanceof LookUpWork<?, ?> work) {
                byName.put(nameOf(number), work);
            }
        }
        return byName;
    }
}
