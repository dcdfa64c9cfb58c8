package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.connections.ThreadRouting.Session;
import io.clusterboost.readers.Source;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds a tenant that no data source shows, since a transaction manager or a JPA provider takes it from the thread. */
record TenantCheck(String stepName, Persistence persistence) {

    /** The tenants of these entity manager factories, writers and transaction managers. Fails unless a worker has the same. */
    List<String> ofEntities(Object... parts) {
        List<String> here = tenantsOf(parts);
        if (!here.isEmpty()
                && !ThreadRouting.holdsOnWorker(() -> tenantsOf(parts).equals(here))) {
            throw refusal("Hibernate resolves another tenant");
        }
        return here;
    }

    /** What the manager's transactions set in their sessions. Fails unless workers and the source get the same. */
    Map<String, String> ofTransactions(PlatformTransactionManager manager, DataSource dataSource, Source<?> source) {
        // Held meanwhile, or the other thread might get this connection with its variables still set.
        Session session = inTransaction(manager, dataSource, here -> {
            if (!here.variables().isEmpty()) {
                compare(here, manager, dataSource, source);
            }
            return here;
        });
        if (session.variables().isEmpty()) {
            compare(session, manager, dataSource, source);
        }
        return session.variables();
    }

    private void compare(Session here, PlatformTransactionManager manager, DataSource dataSource, Source<?> source) {
        if (!ThreadRouting.holdsOnWorker(() -> inTransaction(manager, dataSource, here::equals))) {
            throw refusal("its transaction manager sets up another session");
        }
        if (source.traits().readsThrough(dataSource)
                && !ThreadRouting.holdsOnWorker(
                        () -> ThreadRouting.session(dataSource).equals(here))) {
            throw new IllegalStateException(("Step '%s' reads its source outside of its transactions, and so without"
                            + " the schema or the session variables that its transaction manager sets. Give the"
                            + " source a data source that sets them, with read.using(dataSource).")
                    .formatted(stepName));
        }
    }

    private List<String> tenantsOf(Object... parts) {
        return Stream.of(parts)
                .flatMap(part -> persistence.tenantOf(part).stream())
                .distinct()
                .toList();
    }

    private static <T> T inTransaction(
            PlatformTransactionManager manager, DataSource dataSource, Function<Session, T> look) {
        return Objects.requireNonNull(
                new TransactionTemplate(manager).execute(status -> look.apply(ThreadRouting.session(dataSource))));
    }

    private IllegalStateException refusal(String difference) {
        return new IllegalStateException(("Step '%s' works on threads of its own, where %s than on this one. Set the"
                        + " tenant on those threads with context(...).")
                .formatted(stepName, difference));
    }
}
