/* ./dev package links this into the static binary.
 *
 * To look a name up, glibc loads the plug-ins that /etc/nsswitch.conf lists. They belong to the machine's
 * own glibc, and can crash a program that carries another. So we use only the two that are built in. */

#include <nss.h>

__attribute__((constructor)) static void use_built_in_sources(void) {
  __nss_configure_lookup("hosts", "files dns");
  __nss_configure_lookup("passwd", "files");
}
