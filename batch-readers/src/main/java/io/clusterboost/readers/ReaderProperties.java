package io.clusterboost.readers;

import io.clusterboost.readers.internal.page.Sizes;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Defaults for every source. A source's own setting wins. */
@ConfigurationProperties("batch")
public record ReaderProperties(
        @DefaultValue Page page, @DefaultValue Threads thread) {

    static final ReaderProperties UNSET = new ReaderProperties(new Page(null), new Threads(new Pool(null)));

    /**
     * One fetch from a database.
     *
     * @param size Rows per fetch from a database. Default: pages size themselves.
     */
    public record Page(@Nullable Integer size) {
        public Page {
            if (size != null) {
                Sizes.positive("page size", size);
            }
        }
    }

    public record Threads(@DefaultValue Pool pool) {}

    /**
     * The threads of a multithread reader.
     *
     * @param size Threads of a multithread reader. Default: one for each processor, from 2 to 8.
     */
    public record Pool(@Nullable Integer size) {
        public Pool {
            if (size != null) {
                Sizes.positive("number of threads", size);
            }
        }
    }

    int pageSize() {
        return page.size() == null ? 0 : page.size();
    }

    int threads() {
        Integer size = thread.pool().size();
        return size != null
                ? size
                : Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));
    }
}
