/* Two of jsoncpp's assertions expect an exception even when it is built without. Skips them. */
#define try if (false)
#define catch(declaration) else
