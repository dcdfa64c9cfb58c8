package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.mapping.FixedLayout;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DateFormat;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.file.LineMapper;
import org.springframework.batch.infrastructure.item.file.transform.DefaultFieldSetFactory;
import org.springframework.batch.infrastructure.item.file.transform.FixedLengthTokenizer;
import org.springframework.batch.infrastructure.item.file.transform.Range;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** The payments as JSON Lines and as fixed width, and how stock Spring Batch reads their lines. */
public final class LineFiles {

    static final FixedLayout LAYOUT = new FixedLayout()
            .digits("id", 10)
            .text("name", 20)
            .number("amount", 10)
            .text("status", 12)
            .text("created_date", 19);

    private LineFiles() {}

    public static boolean has(Work.From from) {
        return from == Work.From.JSONL || from == Work.From.FIXED;
    }

    public static Path whole(Rows rows, Work.From from) {
        return rows.wholeFile(from);
    }

    static Path of(Part part, Work.From from) {
        return part.rows().folder().resolve("part-" + part.number() + "-of-" + part.of() + "." + from);
    }

    /** Spells the lines of each part's CSV file anew, and joins the parts. */
    static void write(Rows rows, Work.From from) throws IOException {
        String format = from == Work.From.FIXED
                ? "%10s%-20s%10s%-12s%s\n"
                : "{\"id\":%s,\"name\":\"%s\",\"amount\":%s,\"status\":\"%s\",\"createdDate\":\"%s\"}\n";
        try (OutputStream whole = Files.newOutputStream(whole(rows, from))) {
            for (Part part : rows.cutInto(Input.SESSIONS)) {
                try (BufferedReader in = Files.newBufferedReader(part.file());
                        Writer out = Files.newBufferedWriter(of(part, from))) {
                    for (String line; (line = in.readLine()) != null; ) {
                        out.write(format.formatted((Object[]) line.split(",", -1)));
                    }
                }
                Files.copy(of(part, from), whole);
            }
        }
    }

    /** Jackson, straight to the record. Stock's own JsonLineMapper gives maps, and is slower. */
    static <T> LineMapper<T> json(Class<T> type) {
        ObjectReader reader = JsonMapper.builder().build().readerFor(type);
        return (line, number) -> reader.readValue(line);
    }

    static <T> LineMapper<T> fixedWidth(StockMapping<T> mapping) {
        FixedLengthTokenizer tokenizer = new FixedLengthTokenizer();
        tokenizer.setColumns(
                new Range(1, 10), new Range(11, 30), new Range(31, 40), new Range(41, 52), new Range(53, 71));
        tokenizer.setFieldSetFactory(new DefaultFieldSetFactory(DateFormat.getInstance(), NumberFormat.getInstance()));
        return (line, number) -> {
            @Nullable String[] fields = tokenizer.tokenize(line).getValues();
            Arrays.setAll(fields, at -> Objects.requireNonNull(fields[at]).strip());
            return mapping.fromFields().apply(fields);
        };
    }
}
