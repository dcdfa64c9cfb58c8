package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.JobsAutoConfiguration;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.LoneResumer;
import io.clusterboost.jobs.internal.launch.LoneWatch;
import io.clusterboost.jobs.internal.stop.LocalStops;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.Storages;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;

/** Wires inboxes. An application that declares none gets no table and no thread. */
@AutoConfiguration(after = JobsAutoConfiguration.class)
@ConditionalOnBean(Inbox.class)
final class InboxesAutoConfiguration {

    @Bean
    InboxKeeper batchInboxKeeper(
            List<Inbox> inboxes,
            ObjectProvider<Storage> added,
            Jobs jobs,
            Owners owners,
            LocalStops local,
            LoneResumer resumer) {
        Sql sql = resumer.history().tables().sql();
        ArrivalTable.SCHEMA.ensureUsable(sql.dataSource());
        Storages storages = new Storages(added.orderedStream().toList());
        return new InboxKeeper(inboxes.stream()
                .sorted(Comparator.comparing(Inbox::name))
                .map(inbox ->
                        new InboxDriver(inbox, storages, sql, jobs, owners, new LoneWatch(owners, local, resumer)))
                .toList());
    }

    @Bean
    InboxDesk clusterBoostInboxes(InboxKeeper keeper) {
        return new InboxDesk(keeper);
    }

    @Bean
    MovedFileCheck batchMovedFileCheck(JobHistory history) {
        return new MovedFileCheck(history.tables().sql());
    }

    /** Late, since a job registry is filled only once all beans exist. */
    @Bean
    SmartInitializingSingleton batchInboxCheck(List<Inbox> inboxes, JobCatalog catalog) {
        return () -> check(inboxes, catalog.names());
    }

    private static void check(List<Inbox> inboxes, Set<String> known) {
        Set<String> names = new HashSet<>();
        Set<String> locations = new HashSet<>();
        for (Inbox inbox : inboxes) {
            if (!names.add(inbox.name())) {
                throw new SetupException("Two inboxes are named '" + inbox.name() + "'.", "Rename one of them.");
            }
            if (!locations.add(inbox.location())) {
                throw new SetupException(
                        "Two inboxes watch " + inbox.location() + ", and each file would go to only one of them.",
                        "Give each a folder or a pattern of its own.");
            }
            if (!known.contains(inbox.job())) {
                throw new SetupException(
                        "Inbox '%s' has the job '%s', which is unknown. Known: %s"
                                .formatted(inbox.name(), inbox.job(), known),
                        "Declare the job as a bean.");
            }
        }
    }
}
