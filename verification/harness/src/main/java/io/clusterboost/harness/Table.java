package io.clusterboost.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Figures in aligned Markdown, which reads well on a terminal and can be pasted into the docs. */
public final class Table {

    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        rows.add(List.of(headings));
    }

    /** A {@code double} is shown with two decimals, and anything else as it prints. */
    public Table row(Object... cells) {
        rows.add(Stream.of(cells)
                .map(cell ->
                        cell instanceof Double figure ? String.format(Locale.ROOT, "%,.2f", figure) : cell.toString())
                .toList());
        return this;
    }

    public void print() {
        System.out.println();
        System.out.println(this);
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(rows.stream().map(this::line).toList());
        lines.add(1, lines.get(0).replaceAll("[^|]", "-"));
        return String.join("\n", lines);
    }

    private String line(List<String> cells) {
        StringJoiner line = new StringJoiner(" | ", "| ", " |");
        for (int column = 0; column < cells.size(); column++) {
            String padding = " ".repeat(width(column) - cells.get(column).length());
            line.add(column == 0 ? cells.get(column) + padding : padding + cells.get(column));
        }
        return line.toString();
    }

    private int width(int column) {
        return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
    }
}
