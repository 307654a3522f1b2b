package reckon;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/** Lets the inspector and {@code reckon attach} watch a definition's brains, until it or the definition is closed. */
public final class Link implements AutoCloseable {
    private final Definition definition;
    private final int port;
    private boolean closed;

    Link(Definition definition, Options options) {
        this.definition = definition;
        final Block address = Block.of(CApi.text(options.address));
        final Block token = Block.of(CApi.text(options.token));
        final ByteBuffer struct = CApi.sizedStruct(32).putInt(4, options.port).putInt(8, CApi.flag(options.allowEdits))
                .putInt(12, options.maxClients).putLong(16, options.address == null ? 0 : address.address())
                .putLong(24, options.token == null ? 0 : token.address());
        final int[] taken = {0};
        final int status = CApi.reckon_link_open(definition.handle(), struct.array(), taken);
        Reference.reachabilityFence(address);
        Reference.reachabilityFence(token);
        definition.check(status);
        port = taken[0];
    }

    /** The one that it listens on. */
    public int port() {
        return port;
    }

    /** Answers clients, and applies a push as a reload. Call it between ticks, even in a pause. */
    public synchronized void update(long now) {
        if (closed) {
            throw new IllegalStateException("this Link is closed");
        }
        definition.check(CApi.reckon_link_update(definition.handle(), now));
        definition.readRevision();
    }

    @Override
    public synchronized void close() {
        if (!closed && !definition.isClosed()) {
            closed = true;
            definition.check(CApi.reckon_link_close(definition.handle()));
        }
    }

    /** By default it takes a free port on 127.0.0.1, with this user's own token, and refuses edits. */
    public static final class Options {
        private int port;
        private boolean allowEdits;
        private int maxClients;
        private String address;
        private String token;

        /** 0 takes a free one. */
        public Options port(int value) {
            port = value;
            return this;
        }

        /** Whether clients may push a definition. */
        public Options allowEdits(boolean value) {
            allowEdits = value;
            return this;
        }

        /** The default is 4. */
        public Options maxClients(int value) {
            maxClients = value;
            return this;
        }

        /** A numeric address. */
        public Options address(String value) {
            address = value;
            return this;
        }

        /** What clients must know, in place of the token that the tools find by themselves. */
        public Options token(String value) {
            token = value;
            return this;
        }
    }
}
