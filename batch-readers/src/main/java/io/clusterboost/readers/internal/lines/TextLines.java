package io.clusterboost.readers.internal.lines;

import io.clusterboost.readers.internal.file.RecordFields;
import java.nio.charset.Charset;

/** Decodes a block, and walks over its lines. Not thread-safe. */
final class TextLines {

    private final Charset charset;
    private String text = "";
    private char[] chars = new char[0];
    private boolean surrogates;
    private int nextReturn;
    private int nextFeed;
    private int from;
    private int to;
    private int next;
    private int number;

    TextLines(Charset charset) {
        this.charset = charset;
    }

    void begin(byte[] block, int length) {
        text = new String(block, 0, length, charset);
        chars = chars.length < text.length() ? new char[text.length() + text.length() / 16] : chars;
        text.getChars(0, text.length(), chars, 0);
        surrogates = text.codePointCount(0, text.length()) < text.length();
        nextReturn = find('\r', 0);
        nextFeed = find('\n', 0);
        next = 0;
        number = 0;
    }

    boolean next() {
        if (next >= text.length()) {
            return false;
        }
        from = next;
        nextReturn = nextReturn < from ? find('\r', from) : nextReturn;
        // In a file with no line feeds, each search for one would run to the end of the block.
        nextFeed = nextFeed < from ? find('\n', from) : nextFeed;
        to = Math.min(nextReturn, nextFeed);
        next = to == nextReturn && nextFeed == to + 1 ? to + 2 : to + 1;
        number++;
        return true;
    }

    /** Those of the whole block. */
    char[] chars() {
        return chars;
    }

    int blockLength() {
        return text.length();
    }

    int from() {
        return from;
    }

    /** Before the line end. */
    int to() {
        return to;
    }

    /** Counted from 1 in the block. */
    int number() {
        return number;
    }

    String line() {
        return text.substring(from, to);
    }

    boolean hasLineEnd() {
        return to < text.length();
    }

    /** Of the line, counting a surrogate pair as one. */
    int characters() {
        return surrogates ? text.codePointCount(from, to) : to - from;
    }

    /** The offset so many characters on, or the end of the line. */
    int after(int offset, int characters) {
        return surrogates && text.codePointCount(offset, to) > characters
                ? text.offsetByCodePoints(offset, characters)
                : surrogates ? to : Math.min(to, offset + characters);
    }

    boolean isBlank() {
        return firstFilled() == to;
    }

    /** Files that were joined end to end may have a byte order mark within. */
    int firstFilled() {
        int at = from;
        while (at < to && (RecordFields.isBlank(chars[at]) || chars[at] == '\uFEFF')) {
            at++;
        }
        return at;
    }

    int endOfFilled() {
        int at = to;
        while (at > from && RecordFields.isBlank(chars[at - 1])) {
            at--;
        }
        return at;
    }

    private int find(char mark, int start) {
        int at = text.indexOf(mark, start);
        return at < 0 ? text.length() : at;
    }
}
