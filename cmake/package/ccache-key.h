/* tailor-cc includes this only when ccache runs the preprocessor. The line marker carries a digest
 * of the plugin, clang and the settings into ccache's key. Naming __TIME__ here turns off ccache's
 * direct mode, which would skip that run. */
#line 1 TAILOR_CCACHE_KEY
