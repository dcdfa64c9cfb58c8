package io.clusterboost.batch.internal.table;

import io.clusterboost.steps.internal.cluster.Outcome;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** With Micrometer's tracing present, puts the spans of a worker under that of its step on the manager. */
record Traces(Supplier<ObservationRegistry> registry) {

    /** The ids of this thread's trace. */
    Map<String, String> current() {
        Map<String, String> ids = new HashMap<>();
        SenderContext<Map<String, String>> sender =
                new SenderContext<>((carrier, key, value) -> ids.put(key, value), Kind.PRODUCER);
        sender.setCarrier(ids);
        Observation.start("clusterboost.work.offer", () -> sender, registry.get())
                .stop();
        return ids;
    }

    Outcome within(Map<String, String> ids, Supplier<Outcome> work) {
        ReceiverContext<Map<String, String>> receiver = new ReceiverContext<>(Map::get, Kind.CONSUMER);
        receiver.setCarrier(ids);
        return Observation.createNotStarted("clusterboost.work", () -> receiver, registry.get())
                .observe(work);
    }
}
