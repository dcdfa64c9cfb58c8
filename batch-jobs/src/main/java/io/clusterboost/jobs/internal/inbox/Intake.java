package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.Inboxes;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.inbox.Arrival.Outcome;
import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.Folder.Entry;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Moves an inbox's files. A file is first moved into the working folder, where no sender can replace it, and only then is
 * it read and given a row. It leaves that folder only after its row has an outcome. So whatever a crash leaves undone shows
 * in the working folder, to any node that sees the file. Only one thread may look.
 */
final class Intake {

    static final String STILL_WRITTEN = "It was still being written when it was taken, so a part of it may have been"
            + " loaded. Raise the inbox's settleTime, or have the sender use a temporary name.";

    private static final Log log = LogFactory.getLog(Inboxes.class);

    private interface Chore {
        void run() throws IOException;
    }

    private final Folder folder;
    private final ArrivalTable table;
    private final Settling settling;
    private final Turn turn;

    Intake(Folder folder, ArrivalTable table, Settling settling) {
        this.folder = folder;
        this.table = table;
        this.settling = settling;
        this.turn = new Turn(table.sql(), table.inbox());
    }

    /**
     * Returns whether it has done anything. A file that cannot be moved or read holds up no other, and fails the look
     * only at its end.
     */
    boolean look() throws IOException {
        List<Chore> chores = chores();
        if (chores.isEmpty() || !turn.take()) {
            return false;
        }
        IOException first = null;
        try {
            for (int index = 0; index < chores.size() && (index == 0 || turn.take()); index++) {
                try {
                    chores.get(index).run();
                } catch (IOException failure) {
                    first = first == null ? failure : first;
                }
            }
        } finally {
            turn.end();
        }
        if (first != null) {
            throw first;
        }
        return true;
    }

    /** Moves a failed file back into the working folder, where the next look finds it as a new arrival. */
    void retry(Arrival failed) throws IOException {
        Parcel parcel = failed.parcel();
        Optional<Entry> unfiled = folder.find(parcel.working());
        Entry file = (unfiled.isPresent() ? unfiled : folder.find(parcel.placeFor(State.FAILED)))
                .orElseThrow(() -> notThere(parcel));
        if (!digestOf(file).equals(failed.digest())) {
            throw new JobRefusedException(
                    Reason.FILE_NOT_RETRIABLE,
                    parcel.name() + " has been changed, so its job cannot go on. To load it from its beginning, move it"
                            + " into the inbox.");
        }
        if (!folder.move(file, Parcel.create(table.inbox(), parcel.name()).working())) {
            throw notThere(parcel);
        }
        table.change(failed, failed.outcome().in(State.RETRIED, failed.outcome().note()));
    }

    private List<Chore> chores() throws IOException {
        List<Chore> chores = new ArrayList<>();
        List<Entry> working = folder.listBelow(Parcel.WORKING);
        Set<Parcel> open = working.isEmpty()
                ? Set.of()
                : table.open().stream().map(Arrival::parcel).collect(Collectors.toSet());
        for (Entry file : working) {
            Parcel.at(file.name())
                    .filter(parcel -> parcel.working().equals(file.name()))
                    .filter(parcel -> parcel.belongsTo(table.inbox()) && !open.contains(parcel))
                    .ifPresent(parcel -> chores.add(() -> tend(parcel)));
        }
        settling.settled(folder.list()).forEach(file -> chores.add(() -> take(file)));
        return chores;
    }

    private void take(Entry file) throws IOException {
        Parcel parcel = Parcel.create(table.inbox(), file.name());
        if (folder.move(file, parcel.working())) {
            settling.forget(file);
            tend(parcel);
        }
    }

    private void tend(Parcel parcel) throws IOException {
        Optional<Arrival> known = table.find(parcel.id());
        Optional<Entry> file = folder.find(parcel.working());
        if (file.isPresent() && known.isEmpty()) {
            register(parcel, file.get());
        } else if (file.isPresent() && !known.get().state().isOpen()) {
            putAway(known.get(), file.get());
        }
    }

    private void register(Parcel parcel, Entry file) throws IOException {
        try {
            table.add(parcel, file.size(), digestOf(file));
        } catch (NoSuchFileException gone) {
            log.debug("Another node has finished " + file.name(), gone);
        }
    }

    /** A sender that still has the file open can write to it wherever it is. */
    private void putAway(Arrival arrival, Entry file) throws IOException {
        Outcome outcome = arrival.outcome();
        if (file.size() != arrival.size()) {
            outcome = outcome.in(State.FAILED, STILL_WRITTEN);
            if (!table.change(arrival, outcome)) {
                return;
            }
        }
        String place = arrival.parcel().placeFor(outcome.state());
        if (folder.move(file, place) && outcome.state() == State.FAILED) {
            log.warn("In inbox '%s', %s has failed. %s".formatted(table.inbox(), place, outcome.note()));
        }
    }

    private String digestOf(Entry file) throws IOException {
        return ContentDigest.of(folder.file(file.name()));
    }

    private JobRefusedException notThere(Parcel parcel) {
        return new JobRefusedException(
                Reason.FILE_NOT_RETRIABLE,
                "This node does not find %s. Move the file into the inbox, which has the same effect."
                        .formatted(folder.location(parcel.placeFor(State.FAILED))));
    }
}
