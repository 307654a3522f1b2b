/**
 * Reckon, a utility AI for game servers. Begin with {@link reckon.Definition#load}.
 *
 * <p>Times are milliseconds on your own clock. An id is any 64 bits. What the library refuses throws
 * {@link reckon.ReckonException}, and using a closed object throws {@link IllegalStateException}.
 */
package reckon;
