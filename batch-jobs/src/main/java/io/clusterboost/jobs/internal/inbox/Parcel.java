package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.jobs.InboxFile.State;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that has been taken, under its own name in a folder of its own, as in {@code
 * working/bank-20270131-020500-1f0c9a2b77e4/bank.csv}. No id is used twice, so no move ever replaces another file.
 */
record Parcel(String id, String name) {

    static final String WORKING = "working";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").withZone(ZoneOffset.UTC);

    private static final Pattern IN_WORKING = Pattern.compile(
            "(?:^|[/\\\\])" + WORKING + "[/\\\\]([\\w-]+-\\d{8}-\\d{6}-\\p{XDigit}{12})[/\\\\]([^/]+)\\z");

    static Parcel create(String inbox, String name) {
        String random = UUID.randomUUID().toString();
        return new Parcel(inbox + "-" + TIME.format(Instant.now()) + random.substring(random.lastIndexOf('-')), name);
    }

    /** The one that a name or a location in the working folder stands for. */
    static Optional<Parcel> at(String location) {
        Matcher parts = IN_WORKING.matcher(location);
        return parts.find() ? Optional.of(new Parcel(parts.group(1), parts.group(2))) : Optional.empty();
    }

    /** Inboxes with different patterns may share a folder. */
    boolean belongsTo(String inbox) {
        return id.replaceFirst("(-[^-]+){3}$", "").equals(inbox);
    }

    String working() {
        return placeFor(State.WAITING);
    }

    /** Below the inbox's folder. */
    String placeFor(State state) {
        String shelf = switch (state) {
            case WAITING, RUNNING, RESUMING, LOST -> WORKING;
            case LOADED, DUPLICATE -> "done";
            case FAILED, RETRIED -> "failed";
        };
        return shelf + "/" + id + "/" + name;
    }
}
