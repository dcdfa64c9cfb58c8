package io.clusterboost.ignite.internal.tasks;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.function.SingletonSupplier;

/** Observes both ends of a call. With Micrometer's handlers present, that gives timers and one trace across nodes. */
public final class TaskObservations {

    private final Supplier<ObservationRegistry> registry;

    public TaskObservations(ObjectProvider<ObservationRegistry> provider) {
        registry = SingletonSupplier.of(() -> provider.getIfUnique(() -> ObservationRegistry.NOOP))::obtain;
    }

    /** Starts the caller's observation, which puts its trace context into the headers. */
    Observation send(String bean, Map<String, String> headers) {
        Supplier<SenderContext<Map<String, String>>> context = () -> {
            SenderContext<Map<String, String>> sender =
                    new SenderContext<>((carrier, key, value) -> headers.put(key, value), Kind.CLIENT);
            sender.setCarrier(headers);
            return sender;
        };
        return create("cluster.call", context, bean).start();
    }

    byte[] receive(TaskRequest request, Supplier<byte[]> task) {
        Supplier<ReceiverContext<Map<String, String>>> context = () -> {
            ReceiverContext<Map<String, String>> receiver = new ReceiverContext<>(Map::get, Kind.SERVER);
            receiver.setCarrier(request.headers());
            return receiver;
        };
        return create("cluster.task", context, TaskRequest.tagOf(request.steps(), request.ofBeans()))
                .observe(task);
    }

    private Observation create(String name, Supplier<? extends Observation.Context> context, String bean) {
        return Observation.createNotStarted(name, context, registry.get()).lowCardinalityKeyValue("bean", bean);
    }
}
