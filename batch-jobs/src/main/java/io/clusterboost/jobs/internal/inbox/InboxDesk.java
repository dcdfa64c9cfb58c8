package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.Inbox;
import io.clusterboost.jobs.InboxFile;
import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.Inboxes;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.util.Assert;

/** Answers the calls of operators. */
record InboxDesk(InboxKeeper keeper) implements Inboxes {

    @Override
    public List<Inbox> all() {
        return keeper.drivers().stream().map(InboxDriver::inbox).toList();
    }

    @Override
    public Optional<String> problem(String inbox) {
        return driverOf(inbox).problem();
    }

    @Override
    public List<InboxFile> files(String inbox, String search, long skip, int count) {
        Assert.isTrue(skip >= 0 && count > 0, "skip must not be negative, and count must be above 0");
        InboxDriver driver = driverOf(inbox);
        return driver.table().newest(search, skip, count).stream()
                .map(arrival -> view(arrival, driver))
                .toList();
    }

    @Override
    public void retry(String inbox, String fileId) {
        InboxDriver driver = driverOf(inbox);
        Arrival arrival = driver.table()
                .find(fileId)
                .orElseThrow(() -> new JobRefusedException(
                        Reason.NO_SUCH_FILE, "Inbox '%s' has no file with the id '%s'".formatted(inbox, fileId)));
        String name = arrival.parcel().name();
        if (arrival.state() != State.FAILED) {
            throw new JobRefusedException(
                    Reason.FILE_NOT_RETRIABLE,
                    "%s is %s. Only a failed file can be retried.".formatted(name, arrival.state()));
        }
        try {
            driver.intake().retry(arrival);
        } catch (IOException failure) {
            throw new JobRefusedException(Reason.FILE_NOT_RETRIABLE, "Cannot read or move " + name + ": " + failure);
        }
        keeper.wake();
    }

    private InboxDriver driverOf(String inbox) {
        return keeper.drivers().stream()
                .filter(driver -> driver.inbox().name().equals(inbox))
                .findFirst()
                .orElseThrow(() -> new JobRefusedException(
                        Reason.NO_SUCH_INBOX,
                        "There is no inbox '%s'. Known: %s"
                                .formatted(
                                        inbox, all().stream().map(Inbox::name).toList())));
    }

    private static InboxFile view(Arrival arrival, InboxDriver driver) {
        Parcel parcel = arrival.parcel();
        return new InboxFile(
                parcel.id(),
                parcel.name(),
                arrival.size(),
                arrival.digest(),
                arrival.state(),
                arrival.state() == State.RETRIED ? null : driver.folder().location(parcel.placeFor(arrival.state())),
                Instant.ofEpochMilli(arrival.arrived()),
                arrival.ended() == null ? null : Instant.ofEpochMilli(arrival.ended()),
                arrival.outcome().executionId(),
                arrival.outcome().note());
    }
}
