package io.clusterboost.s3.internal.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.Folder.Entry;
import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.s3.TestBucket;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A prefix in a bucket behaves as a folder on a disk does. */
@Tag("servers")
class FoldersIT {

    abstract static class AnyFolder {

        abstract Folder folder();

        abstract void put(String name, String text) throws IOException;

        @Test
        void listsItsOwnFilesAndThoseBelowApart() throws IOException {
            assertThat(folder().list()).isEmpty();
            assertThat(folder().listBelow("work")).isEmpty();
            for (String name : new String[] {"b %20+.csv", "a.csv", "work/1/a.csv", "worked/a.csv"}) {
                put(name, name);
            }

            assertThat(folder().list()).containsExactly(seen("a.csv"), seen("b %20+.csv"));
            assertThat(folder().listBelow("work")).containsExactly(seen("work/1/a.csv"));
        }

        @Test
        void movesAFileOnce() throws IOException {
            put("b %20+.csv", "first");
            Entry file = seen("b %20+.csv");

            assertThat(folder().move(file, "done/1/b.csv")).isTrue();
            assertThat(folder().move(file, "done/2/b.csv")).isFalse();

            assertThat(folder().list()).isEmpty();
            assertThat(folder().listBelow("done")).hasSize(1);
            try (InputStream in = folder().file("done/1/b.csv").open(0, 5, "")) {
                assertThat(in).hasContent("first");
            }
        }

        @Test
        void leavesANewerFileOfTheSameName() throws IOException {
            put("a.csv", "first");
            Entry first = seen("a.csv");
            put("a.csv", "the second");

            assertThat(folder().move(first, "done/a.csv")).isFalse();
            assertThat(folder().delete(first)).isFalse();

            assertThat(folder().listBelow("done")).isEmpty();
            assertThat(folder().delete(seen("a.csv"))).isTrue();
            assertThat(folder().find("a.csv")).isEmpty();
        }

        Entry seen(String name) throws IOException {
            return folder().find(name).orElseThrow();
        }
    }

    @Nested
    class OnADisk extends AnyFolder {

        @TempDir
        private Path path;

        @Override
        Folder folder() {
            return Storages.BUILT_IN
                    .of(path.toString())
                    .folder(path.resolve("in").toString());
        }

        @Override
        void put(String name, String text) throws IOException {
            Path file = path.resolve("in").resolve(name);
            Files.createDirectories(file.getParent());
            Files.writeString(file, text, UTF_8);
        }

        @Test
        void leavesNoEmptyFolderOfOneFile() throws IOException {
            put("work/1/a.csv", "first");
            Entry file = seen("work/1/a.csv");

            folder().move(file, "done/1/a.csv");
            folder().move(file, "done/2/a.csv");

            assertThat(path.resolve("in/work")).isEmptyDirectory();
            assertThat(path.resolve("in/done/2")).doesNotExist();
        }
    }

    @Nested
    class InABucket extends AnyFolder {

        private final TestBucket bucket = TestBucket.create();

        @Override
        Folder folder() {
            return bucket.bean(Storage.class).folder(bucket.at("in"));
        }

        @Override
        void put(String name, String text) {
            bucket.put("in/" + name, text);
        }

        @Test
        void movesALargeObjectInParts() throws IOException {
            byte[] content = new byte[6 << 20];
            new Random(1).nextBytes(content);
            bucket.put("in/large", content);

            new BucketFolder(new Bucket(bucket.name(), bucket::client), "in/", 5 << 20)
                    .move(seen("large"), "done/large");

            assertThat(bucket.keys()).containsExactly("in/done/large");
            assertThat(bucket.bytes("in/done/large")).isEqualTo(content);
        }
    }
}
