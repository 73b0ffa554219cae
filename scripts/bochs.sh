#!/bin/sh
# Runs a shell script in Debian's Linux under Bochs which, unlike qemu, has AVX-512. The guest has no
# network. It sees each PATH at its own place, read-only, with the libraries that programs there
# need. Usage: bochs.sh SYSTEM CPU PATH... <SCRIPT
#
# SYSTEM is a folder with Debian's packages of Linux and busybox-static unpacked in it.
set -eu
debian=$1
cpu=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'kill -KILL $! 2>/dev/null; exit 130' INT TERM

# The first root only mounts the disc, which is the second.
drivers='scsi_common scsi_mod libata ata_piix cdrom sr_mod isofs'
mkdir -p "$scratch/initrd/disc" "$scratch/initrd/proc" "$scratch/disc/isolinux"
cd "$scratch/disc"
mkdir dev proc run
cp "$debian/bin/busybox" ../initrd
cp "$debian/bin/busybox" .
for driver in $drivers; do
    find "$debian/lib/modules" -name "$driver.ko" -exec cp {} ../initrd \;
done
cat >script
cat >../initrd/init <<END
#!/busybox sh
/busybox mount -t proc proc /proc # Its shell finds the other commands through that.
for driver in $drivers; do insmod /\$driver.ko; done
mount -t devtmpfs dev /dev
until mount -r -t iso9660 /dev/sr0 /disc 2>/dev/null; do sleep 1; done
mount -t devtmpfs dev /disc/dev && mount -t proc proc /disc/proc && mount -t tmpfs run /disc/run
HOME=/run TMPDIR=/run chroot /disc /busybox sh -e /script && echo 'The script passed.'
sleep 1
poweroff -f
END
chmod +x ../initrd/init
(cd ../initrd && find . | ./busybox cpio -o -H newc 2>/dev/null) >isolinux/initrd
cp "$debian"/boot/vmlinuz-* isolinux/linux
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 isolinux
# Bochs misreports the compacted form of saved registers, and Linux would then turn off AVX.
echo 'default linux initrd=initrd console=ttyS0,115200 quiet mitigations=off' \
    'clearcpuid=xsaves,xsavec,pku,fsrm' >isolinux/isolinux.cfg

{
    printf '%s\n' "$@"
    ldd "$@" 2>/dev/null | grep -o '[[:space:]]/[^ ]*' | cut -c 2- | sort -u
} | while read -r path; do echo "$path=$(realpath "$path")"; done >../paths
genisoimage -quiet -R -D -graft-points -path-list ../paths -o ../disc.iso \
    -b isolinux/isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table .

cd "$scratch"
cat >bochsrc <<END
cpu: model=$cpu, ips=200000000, reset_on_triple_fault=0
megs: 1024
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console
display_library: term
sound: driver=dummy
log: log
END
touch console
# Debian's Bochs starts in its debugger.
echo continue | TERM=vt100 bochs-bin -q -f bochsrc >screen 2>&1 &
tail --pid $! -n +1 -f console
grep -q '^The script passed' console
