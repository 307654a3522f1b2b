package reckon;

/** A recording that is being written. Its file is FILE.partial until it or its definition is closed. */
public final class Recording implements AutoCloseable {
    private final Definition definition;
    private boolean closed;

    Recording(Definition definition) {
        this.definition = definition;
    }

    /** Recorded bots ask all their lazy inputs. With false, they ask only what they need. */
    public synchronized void setWatching(boolean watching) {
        if (closed) {
            throw new IllegalStateException("this Recording is closed");
        }
        definition.check(CApi.reckon_record_watch(definition.handle(), CApi.flag(watching)));
    }

    /** Ends the file, and throws if any of it could not be written. */
    @Override
    public synchronized void close() {
        if (!closed && !definition.isClosed()) {
            closed = true;
            definition.check(CApi.reckon_record_stop(definition.handle()));
        }
    }
}
