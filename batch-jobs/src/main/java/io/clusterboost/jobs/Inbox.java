package io.clusterboost.jobs;

import java.time.Duration;
import java.util.regex.Pattern;
import org.springframework.batch.core.job.Job;

/**
 * A folder, or a prefix in a bucket, whose files each launch a job, once for each content. The job gets the file's
 * location in the parameter {@value #FILE}. Declare it as a bean, and see what came through {@link Inboxes}. Immutable.
 */
public final class Inbox {

    /** The job parameter that holds the location of the file to load. */
    public static final String FILE = "file";

    private final String name;
    private final String location;
    private final String job;
    private final Duration settleTime;
    private final int filesAtOnce;

    private Inbox(Builder builder) {
        this.name = builder.name;
        this.location = builder.location;
        this.job = builder.job;
        this.settleTime = builder.settleTime;
        this.filesAtOnce = builder.filesAtOnce;
    }

    /** The name is the key of the inbox's history, so a renamed inbox loads a known content again. */
    public static Builder named(String name) {
        return new Builder(name);
    }

    public String name() {
        return name;
    }

    public String location() {
        return location;
    }

    public String job() {
        return job;
    }

    public Duration settleTime() {
        return settleTime;
    }

    public int filesAtOnce() {
        return filesAtOnce;
    }

    /** Describes an inbox. A mistake is an {@link IllegalArgumentException}, which fails start-up. */
    public static final class Builder {

        /** It becomes part of a folder's name. */
        private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,99}");

        private static final Pattern WILDCARD_IN_FOLDER = Pattern.compile("[*?].*[/\\\\]");

        private final String name;
        private String location = "";
        private String job = "";
        private Duration settleTime = Duration.ofSeconds(10);
        private int filesAtOnce = 1;

        private Builder(String name) {
            this.name = name;
            require(NAME.matcher(name).matches(), "needs a name of up to 100 ASCII letters, digits, '_' and '-'");
        }

        /** A folder such as {@code /data/in} or {@code s3://bank/in}, which may be followed by a pattern such as {@code *.csv}. */
        public Builder watch(String location) {
            require(!WILDCARD_IN_FOLDER.matcher(location).find(), "may have wildcards only in the files' name");
            this.location = location;
            return this;
        }

        /** The job to launch for each file. */
        public Builder run(Job job) {
            this.job = job.getName();
            return this;
        }

        /** How long a file must stay unchanged before it is taken; ten seconds by default. */
        public Builder settleTime(Duration time) {
            require(!time.isNegative(), "cannot have a negative settleTime");
            this.settleTime = time;
            return this;
        }

        /** How many files are loaded side by side. By default it is one, so that they load in the order of their arrival. */
        public Builder filesAtOnce(int files) {
            require(files > 0, "needs filesAtOnce of at least 1, not " + files);
            this.filesAtOnce = files;
            return this;
        }

        public Inbox build() {
            require(!location.isBlank(), "needs a folder: call watch(...)");
            require(!job.isEmpty(), "needs a job: call run(...)");
            return new Inbox(this);
        }

        private void require(boolean condition, String problem) {
            if (!condition) {
                throw new IllegalArgumentException("Inbox '" + name + "' " + problem);
            }
        }
    }
}
