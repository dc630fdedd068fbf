// Stands in for libjbig in a wheel. Debian's libtiff links to it, but its licence is the GPL, and
// Pillow does not read JBIG either. libtiff sees every such image fail.
const char* jbg_strerror(void) { return "feedline's wheel has no JBIG decoder"; }
int jbg_dec_in(void) { return -1; }

// These only prepare for decoding, follow its success, or encode.
void jbg_dec_init(void) {}
void jbg_dec_free(void) {}
void jbg_newlen(void) {}
void jbg_dec_getsize(void) {}
void jbg_dec_getimage(void) {}
void jbg_enc_init(void) {}
void jbg_enc_out(void) {}
void jbg_enc_free(void) {}
