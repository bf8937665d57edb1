# Sentences in each of dev and eval, but at most a tenth of the corpus.
held_out: 30

# The demo corpus. A line is about 6 s of dictionary words.
demo_lines: 120
# Its eval set, which makes sense so that Whisper can judge it. The first is the paper's; a
# language model wrote the others.
demo_tests:
  - Saya suka baju yang berwarna merah tua.
  - Ibu membeli sayur dan buah di pasar setiap pagi.
  - Kereta ke Bandung berangkat sebelum matahari terbit.
  - Anak-anak sedang bermain bola di halaman sekolah.
  - Apakah kamu sudah makan siang?
  - Hujan turun sangat deras, jadi kami menunggu di rumah.
  - Di mana letak kantor pos yang paling dekat?
  - Kakek saya senang membaca koran sambil minum kopi.
  - Masyarakat desa itu bekerja sama membangun jembatan baru.
  - Pulau ini terkenal karena pantainya yang indah.
  - Tolong tutup jendela sebelum kamu tidur.
  - Bolehkah saya meminjam buku ini sampai hari Jumat?
