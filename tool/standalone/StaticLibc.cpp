// What a static C library needs, to run on a machine that has another.
#include <nss.h>

/// With no HOME, LLVM looks up the user. On a cluster, glibc would then load
/// the machine's module for LDAP or SSSD, which suits only the machine's glibc.
[[gnu::constructor]] static void lookUpUsersInFilesOnly() {
  __nss_configure_lookup("passwd", "files");
}
