package io.clusterboost.steps.internal.call;

import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.flow.StageRunner;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Row;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stage.Stages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Moves the rows of a window through the stages up to the last call, each as soon as it can go on. Only the calls run
 * on other threads. A row stays in its queue until it has moved, so after an exception nothing is lost.
 */
final class Conveyor<I> {

    /** One item of a row. */
    private record Slot<I>(PendingRow<I> row, int at) {}

    private final Stages stages;
    private final RejectPolicy rejects;
    private final Window<I> window;
    private final CrewCalls calls;
    private final Runnable onAnswer;

    /** By stage: the rows that have reached it, the items that wait for a batch to fill, and the calls that are out. */
    private final List<Deque<PendingRow<I>>> arrived;

    private final List<Deque<Slot<I>>> unsent;
    private final int[] outAt;

    private final Map<PendingCall, List<Slot<I>>> out = new LinkedHashMap<>();
    private final Queue<PendingCall> back = new ConcurrentLinkedQueue<>();
    private final Deque<PendingRow<I>> answered = new ArrayDeque<>();
    private final List<PendingRow<I>> failed = new ArrayList<>();

    private boolean anyAnswer;

    Conveyor(BoundStep<?, ?> step, Window<I> window, CrewCalls calls, Runnable onAnswer) {
        this.stages = step.stages();
        this.rejects = step.rejects();
        this.window = window;
        this.calls = calls;
        this.onAnswer = onAnswer;
        this.arrived = Stream.<Deque<PendingRow<I>>>generate(ArrayDeque::new)
                .limit(stages.ahead())
                .toList();
        this.unsent = Stream.<Deque<Slot<I>>>generate(ArrayDeque::new)
                .limit(stages.ahead())
                .toList();
        this.outAt = new int[stages.ahead()];
    }

    void add(PendingRow<I> row) {
        window.add(row);
        arrived.get(0).add(row);
    }

    int callsOut() {
        return out.size();
    }

    boolean hasSeenAnswer() {
        return anyAnswer;
    }

    /** The rows that have been found to fail the step, since this was last asked. */
    List<PendingRow<I>> takeFailed() {
        List<PendingRow<I>> taken = List.copyOf(failed);
        failed.clear();
        return taken;
    }

    void advance(StageRunner runner) throws Exception {
        for (PendingCall call = back.poll(); call != null; call = back.poll()) {
            collect(call);
        }
        for (PendingRow<I> row = answered.peek(); row != null; answered.remove(), row = answered.peek()) {
            move(row, runner.answered(row.row, row.items));
        }
        for (int number = 0; number < stages.ahead(); number++) {
            Deque<PendingRow<I>> waiting = arrived.get(number);
            if (stages.get(number) instanceof Stage.Remote) {
                unpack(number, runner);
            } else if (stages.get(number) instanceof Stage.Bulk) {
                List<List<Item>> items =
                        waiting.stream().map(row -> itemsOf(row, runner)).toList();
                runner.answer(number, items);
                for (List<Item> ofRow : items) {
                    move(waiting.element(), runner.answered(waiting.element().row, ofRow));
                    waiting.remove();
                }
            } else {
                for (; !waiting.isEmpty(); waiting.remove()) {
                    move(waiting.element(), runner.processAhead(waiting.element().row));
                }
            }
        }
    }

    /** Sends a batch that is not full, if no call before it could add to it. Call when no more rows can be read. */
    void flush() {
        for (int number = 0; number < stages.ahead(); number++) {
            send(number, 1);
            if (outAt[number] > 0) {
                return;
            }
        }
    }

    /** Drops the rows after the last one for which a call has started. */
    void keepOnlyCalled() {
        calls.caller().whileStill(() -> {
            out.forEach((call, slots) -> slots.forEach(slot -> slot.row().called |= call.tries > 0));
            int size = window.size();
            while (size > 0 && !window.rows().get(size - 1).called) {
                size--;
            }
            truncate(size);
        });
    }

    /** Keeps only this many rows of the window, and ends the calls for the others. */
    void truncate(int size) {
        if (size >= window.size()) {
            return;
        }
        window.truncate(size);
        arrived.forEach(rows -> rows.removeIf(row -> row.dropped));
        answered.removeIf(row -> row.dropped);
        unsent.forEach(slots -> slots.removeIf(slot -> slot.row().dropped));
        calls.caller()
                .whileStill(() -> out.entrySet().removeIf(call -> {
                    boolean needless = call.getValue().stream().allMatch(slot -> slot.row().dropped);
                    if (needless) {
                        calls.caller().cancel(call.getKey());
                        outAt[call.getKey().stage]--;
                    }
                    return needless;
                }));
    }

    private void unpack(int number, StageRunner runner) {
        for (Deque<PendingRow<I>> waiting = arrived.get(number); !waiting.isEmpty(); waiting.remove()) {
            PendingRow<I> row = waiting.element();
            row.items = new ArrayList<>(itemsOf(row, runner));
            row.unanswered = row.items.size();
            for (int at = 0; at < row.unanswered; at++) {
                unsent.get(number).add(new Slot<>(row, at));
            }
            if (row.unanswered == 0) {
                move(row, runner.answered(row.row, row.items));
            }
        }
        send(number, sizeOf(number));
    }

    private void send(int number, int fewest) {
        Deque<Slot<I>> waiting = unsent.get(number);
        List<PendingCall> made = new ArrayList<>();
        while (waiting.size() >= fewest) {
            List<Slot<I>> slots = Stream.generate(waiting::remove)
                    .limit(Math.min(waiting.size(), sizeOf(number)))
                    .toList();
            PendingCall call = new PendingCall(
                    this,
                    number,
                    slots.stream().map(slot -> slot.row().items.get(slot.at())).toList(),
                    this::takeBack);
            out.put(call, slots);
            made.add(call);
        }
        outAt[number] += made.size();
        calls.submit(made);
    }

    private void takeBack(PendingCall call) {
        back.add(call);
        onAnswer.run();
    }

    private void collect(PendingCall call) {
        List<Slot<I>> slots = out.remove(call);
        if (slots == null) {
            return;
        }
        outAt[call.stage]--;
        anyAnswer = true;
        Exception failure = call.failure == null
                ? null
                : CallErrors.explained(
                        call.failure, call, stages, rejects, slots.get(0).row().place);
        for (int index = 0; index < slots.size(); index++) {
            PendingRow<I> row = slots.get(index).row();
            // The thread of a call that has timed out may still be using its items.
            Item item = failure == null
                    ? call.answered.get(index)
                    : call.asked.get(index).unanswered();
            if (failure != null) {
                item.reject(failure);
            }
            row.items.set(slots.get(index).at(), item);
            row.called = true;
            if (--row.unanswered == 0 && !row.dropped) {
                answered.add(row);
            }
        }
    }

    private void move(PendingRow<I> row, Row further) {
        Exception rejection = further.rejection();
        if (rejection != null
                && row.row.rejection() == null
                && (rejects.limit() == 0 || !rejects.blamesRowInStage(rejection))) {
            failed.add(row);
        }
        row.items = List.of();
        window.advance(row, further);
        if (!window.isFinished(row)) {
            arrived.get(further.passed()).add(row);
        }
    }

    private List<Item> itemsOf(PendingRow<I> row, StageRunner runner) {
        return runner.itemsOf(row.row, row.position, row.place);
    }

    private int sizeOf(int number) {
        return ((Stage.Remote) stages.get(number)).size();
    }
}
