package io.clusterboost.ignite.internal.serialization;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import org.springframework.core.ConfigurableObjectInputStream;

/**
 * An exception on its way to another node. It goes by Java serialization, which is what its author has planned for, and
 * a field that is not serializable goes through the codec.
 *
 * @param trace stands in where the exception cannot be sent, or the reader lacks one of its classes
 * @param serialized empty if it cannot be sent
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SentException(String trace, byte[] serialized) {

    private record Encoded(byte[] value) implements Serializable {}

    public static SentException of(Throwable failure, Codec codec) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                return part instanceof Serializable ? part : new Encoded(codec.encode(part));
            }

            @Override
            public void writeUTF(String name) throws IOException {
                super.writeUTF(name.equals(Encoded.class.getName()) ? WireNames.ENCODED_FIELD : name);
            }
        }) {
            out.writeObject(failure);
        } catch (IOException | RuntimeException unsendable) {
            bytes.reset();
        }
        return new SentException(trace.toString(), bytes.toByteArray());
    }

    public Throwable restore(Codec codec) {
        try (ObjectInputStream in =
                new ConfigurableObjectInputStream(new ByteArrayInputStream(serialized), codec.classLoader()) {
                    {
                        enableResolveObject(true);
                    }

                    @Override
                    protected Object resolveObject(Object part) {
                        return part instanceof Encoded encoded ? codec.decode(encoded.value()) : part;
                    }

                    @Override
                    public String readUTF() throws IOException {
                        String name = super.readUTF();
                        return name.equals(WireNames.ENCODED_FIELD) ? Encoded.class.getName() : name;
                    }
                }) {
            return (Throwable) in.readObject();
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError unreadable) {
            return new IllegalStateException(trace.strip());
        }
    }
}
